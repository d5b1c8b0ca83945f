"""Writing XML and zip files, so that the same content always gives the same bytes."""

import hashlib
import io
import re
import zipfile
from xml.etree.ElementTree import Element, indent, tostring

from book._papers.bank import Refused

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def digest(*things: str | int | bytes) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:24]


def node(tag: str, *content: Element | str | int, **attributes: str) -> Element:
    """An element that holds either other elements or one text."""
    element = Element(tag, attributes)
    for each in content:
        if isinstance(each, Element):
            element.append(each)
        else:
            element.text = str(each)
    return element


def document(root: Element) -> bytes:
    indent(root)
    text = tostring(root, encoding="unicode")
    if stray := NOT_IN_XML.search(text):
        raise Refused(
            f"There is a control character in {text[stray.start() : stray.end() + 30]!r}. "
            r'Put maths in a raw string, as in r"$\beta$".'
        )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def zipped(members: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            undated = zipfile.ZipInfo(name)
            undated.external_attr = 0o100644 << 16  # a file that anyone may read
            archive.writestr(undated, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
