"""From a command line to a folder of papers."""

import datetime
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from book import _edition
from book._edition import Chapter
from book._papers.bank import Refused, choose
from book._papers.paper import folder, recipe, reports, seeds
from book._papers.paper.offers import Offer, named, offers_of
from book._papers.paper.own import own_offers
from book._papers.paper.pages import Look, pages_of
from book._papers.paper.recipe import Entry, Recipe
from book._papers.paper.request import Request
from book._papers.paper.setting import set_papers
from book._tools import phrases
from book._tools.inputs import ROOT

MINUTES_A_MARK, SHEET_QUESTIONS = 1.8, 3  # the second is for each chapter
CALCULATORS = "You may use a calculator."

SeedRule = Callable[[str | None, Recipe | None], str]  # from the seed given, and the one kept


def _offers(given: Namespace, chapters: list[Chapter], book: list[Chapter]) -> list[Offer]:
    offers = offers_of(chapters)
    for offer in own_offers(given.problems, [*chapters, *book]):
        if offer.chapter and offer.chapter not in chapters:
            print(f"{offer.name} is left out, since its section is in {offer.chapter.name}.")
        else:
            offers.append(offer)
    return offers


def _place(given: Namespace, kind: str, chapters: Sequence[Chapter]) -> Path:
    sizes = [(given.questions, "question"), (given.marks, "mark")]
    words = [kind, *phrases.spans((chapter.number for chapter in chapters), "to")]
    words += [phrases.counted(*size).replace(" ", "") for size in sizes if size[0]]
    place = Path(given.out, given.name or "-".join(words)).expanduser().resolve()
    if kind == "exam" and any(
        place.is_relative_to(ROOT / part) for part in ("book", "_build/html")
    ):
        raise Refused(f"{place} could be published with the book. Give another --out.")
    return place


def _request(
    given: Namespace,
    chapters: list[Chapter],
    offers: list[Offer],
    papers: list[str],
    seed: str,
    place: Path,
) -> Request:
    insisted, barred = named(given.insisted, offers), named(given.barred, offers)
    if both := [offer.name for offer in insisted if offer in barred]:
        raise Refused(f"{both[0]} is named after both --with and --without.")
    if "sheet" in papers:
        barred += [o for o in offers if o.is_long and not o.own and o not in insisted]
    offers = [offer for offer in offers if offer not in barred]
    questions = given.questions
    if not given.marks and not questions:
        if "exam" in papers:
            raise Refused("Say how long the exam is, such as --marks 50 or --questions 1.")
        questions = max(min(SHEET_QUESTIONS * len(chapters), len(offers)), len(insisted), 1)
    return Request(
        chapters, offers, insisted, given.marks, questions, papers, seed, recipe.beside(place)
    )


def _look(given: Namespace, course: str, chapters: Sequence[Chapter], marks: int) -> Look:
    numbers = phrases.chapters([chapter.number for chapter in chapters])
    titles = f": {'; '.join(c.title for c in chapters)}" if len(chapters) <= 4 else ""
    return Look(
        course=given.course or course,
        title=given.title,
        topics=numbers.capitalize() + titles,
        minutes=given.minutes or 5 * max(1, round(marks * MINUTES_A_MARK / 5)),
        instructions=given.instruction or [CALCULATORS],
        space=given.space,
        page=given.page,
    )


def _make(given: Namespace, typed: Sequence[str], names: list[str], seed_rule: SeedRule) -> None:
    kind, edition = names[0], _edition.read()
    if not (chapters := choose(given.chapters, edition.chapters)):
        raise Refused("Give at least one chapter, by its number or its name.")
    offers = _offers(given, chapters, edition.chapters)
    if given.list:
        print(*reports.listing(offers, kind == "exam"), sep="\n")
        return
    place = _place(given, kind, chapters)
    if (before := recipe.read(place)) and kind not in before.papers:
        raise Refused(f"{place} holds another kind of paper. Give another --name.")
    if not before and not given.replace and any(place.glob("exam*.html")):
        raise Refused(
            f"{place} holds an exam, but no {recipe.FILE} to make it again from. Restore that, or "
            "give another --name for a new exam."
        )
    request = _request(given, chapters, offers, names, seed_rule(given.seed, before), place)
    kept = before if before and seeds.plain(before.seed) == seeds.plain(request.seed) else None
    papers = set_papers(request, kept.papers if kept else {})
    changes = "".join(f"\n  {change}" for change in (before.changes(papers) if before else []))
    if changes and not given.replace:
        raise Refused(
            f"{place} holds a paper that may have been sat, and it would change:{changes}\n"
            "Add --replace to go ahead, and a copy of the old one is kept. Or give another --name."
        )

    marks = sum(question.offer.marks for question in papers[kind])
    pages = pages_of(papers, _look(given, edition.title, chapters, marks))
    made = Recipe(
        seed=request.seed,
        first_made=kept.first_made if kept else datetime.date.today().isoformat(),
        command=f"python run.py {kind} {shlex.join(typed)}",
        papers={paper: [Entry.of(q) for q in questions] for paper, questions in papers.items()},
    )
    aside = folder.save(place, pages, made)
    no_pdf = folder.print_pdfs(place, pages)

    print(*reports.contents(papers), *reports.shortfalls(request, papers), sep="\n")
    print(f"\nIn {place}, as HTML{'' if no_pdf else ' and PDF'}: {', '.join(pages)}")
    if no_pdf:
        print(f"There is no PDF. {no_pdf} You can also print the HTML from your own browser.")
    if changes:
        print(f"What has changed:{changes}")
    if aside:
        print(f"The files as they were are in {aside.name}.")
    if kind == "exam":
        if kept:
            print(
                f"This exam was first made on {kept.first_made}. For a new one, give a new --name."
            )
        print(f"The seed is in {recipe.FILE}. Keep a private copy of the whole folder.")


def run(given: Namespace, typed: Sequence[str], papers: list[str], seed_rule: SeedRule) -> None:
    try:
        _make(given, typed, papers, seed_rule)
    except Refused as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error.filename} cannot be used: {error.strerror}.")
