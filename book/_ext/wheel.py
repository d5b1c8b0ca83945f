"""genlib's wheel on the site, with the two files that lead pip to it."""

import shutil
import tomllib
from pathlib import Path
from urllib.parse import quote

from hatchling.builders.wheel import WheelBuilder
from sphinx.errors import ConfigError

from genlib._delivery.install import DISTRIBUTION, LISTING, PACKAGE, PIN, site_version

FOLDER = Path(LISTING).parent.as_posix()
PAGE = """<!DOCTYPE html>
<html lang="en-GB">
<meta charset="utf-8">
<title>genlib</title>
<p>Notebooks get genlib from here: <a href="{href}">{name}</a></p>
</html>
"""


def publish(site: Path) -> str:
    """Build the wheel in place of any older one, and return its version."""
    project = PACKAGE.parent
    if not (project / "pyproject.toml").exists():
        raise ConfigError(
            f"The site offers genlib's wheel, but the genlib in {project} has no pyproject.toml "
            "beside it. Install the book's own copy: pip install -r requirements.txt"
        )
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    version = settings["project"]["version"] = site_version(settings["project"]["version"])
    shutil.rmtree(site / FOLDER, ignore_errors=True)
    builder = WheelBuilder(str(project), config=settings)
    [wheel] = map(Path, builder.build(directory=str(site / FOLDER), versions=["standard"]))
    (site / LISTING).write_bytes(PAGE.format(href=quote(wheel.name), name=wheel.name).encode())
    (site / PIN).write_bytes(f"{DISTRIBUTION}=={version}\n".encode())
    return version
