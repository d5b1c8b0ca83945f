"""Give each written answer an anonymous label, which stays for as long as the answer does."""

from genlib.coursework.marks.entries import letters
from genlib.coursework.marks.format_1 import INHERITED
from genlib.coursework.marks.owners import Owner
from genlib.coursework.results import Result


def assign(owner: Owner, result: Result, typed_in_format_1: set[str]) -> None:
    """An answer is the same if it reads the same or, whatever the master now says, its file is."""
    owner.labels = {}
    for name, answer in result.written.items():
        keys = f"{name} in {owner.work} {result.file}", f"{name} as {answer.digest}"
        inherited = owner.known.pop(f"{INHERITED} {name}", "")
        label = next((owner.known[key] for key in keys if key in owner.known), "")
        if not label and inherited and answer.first_label in {inherited, *typed_in_format_1}:
            label = answer.first_label
        owner.labels[name] = label or letters(owner.handle, name, answer.digest)
        owner.known = dict.fromkeys(keys, owner.labels[name]) | owner.known
