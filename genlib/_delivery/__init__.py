"""What a notebook needs once it leaves the book: a way to get genlib, and links that work.

The site's downloads and ``genlib release`` share this.
"""
