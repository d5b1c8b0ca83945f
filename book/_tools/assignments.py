"""Regenerate the student notebooks in book/coursework from their masters.

python book/_tools/assignments.py [--variants N] [MASTER ...]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from genlib.coursework.errors import CourseworkError
from genlib.coursework.setting.handout import for_the_book
from genlib.coursework.setting.release import DEFAULT_VARIANTS, MIN_VARIANTS, release

COURSEWORK = Path(__file__).resolve().parents[1] / "coursework"


def main(masters: list[Path], variants: int, out: Path = COURSEWORK) -> None:
    for master in masters or sorted((COURSEWORK / "masters").glob("*.ipynb")):
        with tempfile.TemporaryDirectory() as folder:
            try:
                release(master, Path(folder), for_the_book, max(variants, MIN_VARIANTS))
            except CourseworkError as error:
                sys.exit(str(error))
            shutil.copytree(Path(folder) / "student", out, dirs_exist_ok=True)
        print(f"Wrote {out / master.name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masters", nargs="*", type=Path)
    parser.add_argument("--variants", type=int, default=DEFAULT_VARIANTS)
    main(**vars(parser.parse_args()))
