"""Decks of slides, made from a text file and from what the chapters drew and asked."""
