"""Measure the search for copies: its false alarms, the planted copies that it finds, and its time.

    python -m benchmarks.copying [--assignments 1 2 4] [--sizes 200 2000] [--pack FOLDER]

The solutions are model-written. Each is by a separate instance of one language model that saw only
the student's notebook. The thresholds were chosen on assignment 1, so 2 and 4 are held out. A real
class may be more alike or less. `--pack` stores a new set from FOLDER/<solver>/<assignment>.ipynb.
"""

import argparse
import ast
import base64
import builtins
import dataclasses
import gzip
import hashlib
import itertools
import json
import random
import re
import time
from pathlib import Path

from genlib.coursework.copying.similarity import alike
from genlib.coursework.notebooks import Cell, parse, read_cells, with_id
from genlib.coursework.setting.master import read_master
from genlib.coursework.setting.versions import version

BOOK = Path(__file__).resolve().parents[1] / "book/coursework"
SOLUTIONS = Path(__file__).with_name("model-written-solutions.json.gz")
ANSWER = re.compile(r"#+ Answer to ")
WORD = re.compile(r"\b[a-z]{2,}\b")


def pack(folder):
    """Keep what differs from the student's notebook, with a picture's length and digest for it."""
    stored = {}
    for path in sorted(folder.glob("*/[0-9]-*.ipynb")):
        given = {cell.source for cell in read_cells((BOOK / path.name).read_bytes())}
        kept = stored.setdefault(path.stem, {})[path.parent.name] = []
        for cell in read_cells(path.read_bytes()):
            outputs = cell.raw.get("outputs", [])
            shown = [output["data"] for output in outputs if "data" in output]
            text = [output["text"] for output in outputs if output.get("name") == "stdout"]
            text += [data["text/plain"] for data in shown if "image/png" not in data]
            pictures = ["".join(data["image/png"]) for data in shown if "image/png" in data]
            digests = [[len(p), hashlib.sha256(p.encode()).hexdigest()[:16]] for p in pictures]
            if cell.source not in given or text or digests:
                source = None if cell.source in given else cell.source
                kept.append([cell.kind, source, "".join(map("".join, text)), digests])
    SOLUTIONS.write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))


def unpack(stored, handed_out):
    """A whole notebook. Cells that the solver left alone are as the master now has them."""
    cells = [Cell(cell.kind, cell.source) for cell in handed_out]
    for kind, source, text, digests in stored:
        outputs = [{"name": "stdout", "text": text}]
        outputs += [{"data": {"image/png": noise(*picture)}} for picture in digests]
        cells.append(Cell(kind, 'check("q1")' if source is None else source, {"outputs": outputs}))
    return cells


def noise(length, digest):
    return base64.b64encode(hashlib.shake_128(digest.encode()).digest(length * 3 // 4)).decode()


def nobody(a, b):
    return False


def reported(master, notebooks):
    return {(pair.a, pair.b): pair.what for pair in alike(master, notebooks, nobody)}


# Each disguise makes a copier's notebook from the source's and the copier's own.


def only_the_id(source, own, rng):
    return [dataclasses.replace(cell, source=with_id(cell.source, "copier")) for cell in source]


def run_again(source, own, rng):
    return [Cell(cell.kind, with_id(cell.source, "copier")) for cell in source]


def code_renamed(source, own, rng):
    """Only the code: every variable renamed, comments gone and the layout changed."""

    def renamed(code):
        try:
            tree = parse(code)
        except SyntaxError:
            return code
        for node in ast.walk(tree):
            attribute = {ast.Name: "id", ast.arg: "arg"}.get(type(node))
            if attribute and not hasattr(builtins, name := getattr(node, attribute)):
                setattr(
                    node, attribute, name if name in ("STUDENT_ID", "np") else f"v_{name[::-1]}"
                )
        return ast.unparse(tree)

    code = [
        Cell("code", renamed(c.source)) for c in run_again(source, own, rng) if c.kind == "code"
    ]
    return code + [cell for cell in own if cell.kind != "code"]


def code_shuffled(source, own, rng):
    cells = code_renamed(source, own, rng)
    return rng.sample(cells, len(cells))


def one_answer(source, own, rng, changed=0.0):
    theirs, mine = (
        [c for c in cells if ANSWER.match(c.source) and "your answer here" not in c.source]
        for cells in (source, own)
    )
    taken = rng.choice(theirs)
    heading, _, body = taken.source.partition("\n")
    copy = Cell("markdown", f"{heading}\n{reworded(body, changed, rng)}")
    return [c for c in own if not (c in mine and c.source.startswith(heading))] + [copy]


def reworded(text, share, rng):
    words = WORD.findall(text)
    return WORD.sub(lambda word: rng.choice(words) if rng.random() < share else word[0], text)


def results(source, own, rng, key):
    """The copier's own code and prose, with the source's printed outputs or plots."""
    taken = [output for c in source for output in c.raw.get("outputs", []) if key in output]
    if key == "data":
        taken = taken[-1:]
    pasted = [Cell("code", "", {"outputs": [output]}) for output in taken]
    return [Cell(cell.kind, cell.source) for cell in own] + pasted if taken else None


DISGUISES = {
    "only the id changed": only_the_id,
    "the id changed, outputs not kept": run_again,
    "code alone: renamed, reformatted": code_renamed,
    "the same, with cells reordered": code_shuffled,
    "one written answer": one_answer,
    "one answer, 1 word in 10 changed": lambda *given: one_answer(*given, changed=0.1),
    "one answer, 1 word in 5 changed": lambda *given: one_answer(*given, changed=0.2),
    "printed outputs alone": lambda *given: results(*given, key="text"),
    "one plot alone": lambda *given: results(*given, key="data"),
}


def false_alarms(master, notebooks):
    pairs = [*itertools.combinations(notebooks, 2)]
    found = reported(master, notebooks)
    alone = sum(bool(reported(master, {k: notebooks[k] for k in two})) for two in pairs)
    print(f"  {'false alarms':36}{len(found)} / {len(pairs)}", found or "")
    print(f"  {'with each pair as a class of two':36}{alone} / {len(pairs)}")


def detection(master, notebooks):
    """Each solver in turn copies from the next. Pairs that are reported anyway are not tried."""
    keys, anyway = [*notebooks], reported(master, notebooks)
    for title, disguise in DISGUISES.items():
        rng, caught = random.Random(0), []
        for copier, source in itertools.pairwise([*keys, keys[0]]):
            pair = tuple(sorted([copier, source]))
            if pair not in anyway and (copy := disguise(notebooks[source], notebooks[copier], rng)):
                caught.append(pair in reported(master, notebooks | {copier: copy}))
        print(f"  {title:36}{sum(caught)} / {len(caught)}")


def synthetic(notebooks, size):
    """A class for timing: the solutions with words, attributes and digits changed at random."""
    rng, solutions = random.Random(0), [*notebooks.values()]
    everyone = set.intersection(*({cell.source for cell in cells} for cells in solutions))

    def varied(cell, student):
        raw = re.sub(r"(?<=\d)\.\d", lambda _: f".{rng.randrange(10)}", json.dumps(cell.raw))
        source = cell.source
        if source not in everyone:
            source = (
                reworded(source, 0.3, rng)
                if cell.kind != "code"
                else re.sub(
                    r"\.[a-z]+",
                    lambda found: found[0] + rng.choice(["", "", "a", "b", "c"]),
                    source,
                )
            )
        return Cell(cell.kind, with_id(source, student), json.loads(raw))

    return {f"s{n}": [varied(c, f"s{n}") for c in rng.choice(solutions)] for n in range(size)}


def timing(master, notebooks, size):
    students = synthetic(notebooks, size)
    start = time.process_time()
    alike(master, students, nobody)
    print(f"{size:,} notebooks of {master.name}: {time.process_time() - start:.1f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--assignments", nargs="+", default=["1", "2", "4"])
    parser.add_argument("--sizes", nargs="*", type=int, default=[200, 2000])
    parser.add_argument("--pack", type=Path)
    options = parser.parse_args()
    if options.pack:
        return pack(options.pack)
    classes = []
    for name, solvers in json.loads(gzip.decompress(SOLUTIONS.read_bytes())).items():
        if name[0] in options.assignments:
            master = read_master(BOOK / "masters" / f"{name}.ipynb")
            handed_out = version(master, {}, solved=False)
            notebooks = {key: unpack(stored, handed_out) for key, stored in solvers.items()}
            print(f"{name}: {len(notebooks)} model-written solutions")
            false_alarms(master, notebooks)
            detection(master, notebooks)
            classes.append((master, notebooks))
    for size in options.sizes:
        timing(*classes[0], size)


if __name__ == "__main__":
    main()
