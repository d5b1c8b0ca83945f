"""Which course this copy of the book is, as a lecturer's ``edition.yml`` says."""

from book._edition.chapters import Chapter, Edition, read
from book._edition.settings import BadEdition

__all__ = ["BadEdition", "Chapter", "Edition", "read"]
