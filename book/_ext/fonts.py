"""Writing fonts into a stylesheet, for a page or a picture that can use no other file."""

import re
from base64 import b64encode
from pathlib import Path


def with_fonts(css: str, folder: Path) -> str:
    """``folder`` holds the files that the stylesheet knows as ``fonts/NAME``."""

    def inside(found: re.Match[str]) -> str:
        data = b64encode((folder / found[1]).read_bytes()).decode()
        return f'url("data:font/{found[2]};base64,{data}")'

    return re.sub(r'url\("fonts/([\w-]+\.(woff2?))"\)', inside, css)
