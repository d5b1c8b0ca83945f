"""Which course this copy of the book is: its name, and the chapters that it includes."""

from book._edition.chapters import Chapter, Edition, read

__all__ = ["Chapter", "Edition", "read"]
