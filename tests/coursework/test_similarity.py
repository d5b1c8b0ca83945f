import base64
import dataclasses
import random
import re
import string

import pytest

from genlib._delivery import install
from genlib.coursework.copying.similarity import alike
from genlib.coursework.notebooks import Cell, with_id
from genlib.coursework.pages.similar import page
from genlib.coursework.setting.master import read_master
from genlib.coursework.setting.versions import version
from tests.coursework.support import RIGHT_Q1, ROOT


@pytest.fixture(scope="module")
def assignment():
    return read_master(ROOT / "book/coursework/masters/1-house-values.ipynb")


def words(seed, count=80):
    rng = random.Random(f"words {seed}")
    return ["".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(count)]


def prose(seed):
    return Cell("markdown", " ".join(words(seed)))


def code(seed, names="abc", line="{} = np.{}({}, 'x') + {}.{}  # so"):
    rng = random.Random(seed)
    lines = [
        line.format(rng.choice(names), word, rng.choice(names), rng.choice(names), word[::-1])
        for word in words(seed, 8)
    ]
    return Cell("code", "\n".join(lines))


def printed(seed):
    rng = random.Random(seed)
    text = [f"{rng.uniform(0, 100):.1f}\n" for _ in range(40)]
    return Cell("code", "print(table)", {"outputs": [{"name": "stdout", "text": text}]})


def picture(seed, size=15_000):
    return base64.b64encode(random.Random(seed).randbytes(size)).decode()


def plot(seed, size=15_000, source="plt.show()"):
    return Cell("code", source, {"outputs": [{"data": {"image/png": picture(seed, size)}}]})


def solution(seed):
    codes = [code(f"{seed} {part}") for part in range(3)]
    return [*codes, prose(f"{seed} q2"), prose(f"{seed} q5"), prose(f"{seed} q9")]


def a_class(size):
    return {f"s{n:03}": [*solution(n), printed(n), plot(n)] for n in range(size)}


def pairs_in(master, added, together=lambda a, b: False, typed=str):
    notebooks = {k: [Cell("code", f"STUDENT_ID = {typed(k)!r}"), *v] for k, v in added.items()}
    return alike(master, notebooks, together)


def found(*arguments, **options):
    return [(pair.a, pair.b, pair.what) for pair in pairs_in(*arguments, **options)]


def html(pairs, name=str):
    return page("Assignment 1", pairs, name).decode()


@pytest.mark.parametrize(
    ("size", "what"),
    [
        (1, "code, prose, plots"),
        (2, "code, prose, outputs, plots"),
        (30, "code, prose, outputs, plots"),
    ],
)
def test_a_copy_with_only_the_id_changed_is_reported(assignment, size, what):
    students = a_class(size)
    assert found(assignment, students | {"x": students["s000"]}) == [("s000", "x", what)]


def test_code_is_known_when_renamed_reformatted_and_reordered(assignment):
    line = '{}=(np.{}(\n    {},\n    "x",\n)+{}.{})\n'
    copy = [code(f"1 {part}", ["first", "second", "third"], line) for part in (2, 0, 1)]
    assert found(assignment, a_class(5) | {"x": copy}) == [("s001", "x", "code")]


@pytest.mark.parametrize("cells", [1, 8])
def test_one_reworded_answer_is_found_however_it_is_split(assignment, cells):
    taken = words("2 q5")
    taken[::10] = words("other", 8)
    step = len(taken) // cells
    copy = [Cell("markdown", " ".join(taken[i : i + step])) for i in range(0, len(taken), step)]
    assert found(assignment, a_class(5) | {"x": solution("x") + copy}) == [("s002", "x", "prose")]


@pytest.mark.parametrize(
    ("cell", "what"),
    [
        (printed(1), "outputs"),
        (plot(1), "plots"),
        (Cell("markdown", f"![](data:image/png;base64,{picture(1)})"), "plots"),
        (Cell("markdown", "", {"attachments": {"a.png": {"image/png": picture(1)}}}), "plots"),
    ],
)
def test_equal_results_count_only_if_the_data_should_differ(assignment, cell, what):
    students = a_class(5) | {"x": [*solution("x"), cell]}
    assert found(assignment, students) == [("s001", "x", what)]
    assert found(assignment, students, typed=lambda key: key.replace("x", "s001")) == []
    cells = [Cell(c.kind, c.source.replace("(STUDENT_ID", "(0")) for c in assignment.cells]
    assert found(dataclasses.replace(assignment, cells=cells), students) == []


@pytest.mark.parametrize("size", [2, 3, 10])
def test_outputs_that_everyone_has_and_empty_axes_are_ignored(assignment, size):
    given = plot("given", source='check("q1")')
    students = {f"s{n}": [*solution(n), printed("all"), given] for n in range(size)}
    for key in "s0", "s1":
        students[key].append(plot("axes", size=6_000))
    assert found(assignment, students) == []


def test_the_same_message_from_check_is_ignored(assignment):
    text = ["q3: not yet.\n", *printed("slip").raw["outputs"][0]["text"]]
    failed = Cell("code", 'check("q3")', {"outputs": [{"name": "stdout", "text": text}]})
    assert found(assignment, a_class(5) | {k: [*solution(k), failed] for k in "xy"}) == []


@pytest.mark.parametrize("site", [None, "https://teaching.example.org/ml/"])
def test_what_was_handed_out_is_ignored_even_if_edited(assignment, site):
    examples = {f"q{n}": dict.fromkeys(words(n), n) for n in range(5)}
    blank = [Cell(c["cell_type"], c["source"]) for c in install.first_cells(site, "1.0+h12ab")]
    blank += version(assignment, examples, solved=False)
    edited = [Cell(c.kind, re.sub(r"\b(rows|600)\b", "things", c.source) + "\n.") for c in blank]
    for cells in blank, edited:
        two = {k: [Cell(c.kind, with_id(c.source, k)) for c in cells] for k in "ab"}
        assert alike(assignment, two, lambda a, b: False) == []


@pytest.mark.parametrize("size", [0, 1, 2, 20])
def test_short_stock_answers_raise_no_alarm(assignment, size):
    stock = [
        Cell("code", f"def rmse(y_true, y_pred):\n{RIGHT_Q1}"),
        Cell("markdown", "The training error is optimistic, as the model has seen those points."),
    ]
    assert found(assignment, {f"s{n}": stock for n in range(size)}) == []


def test_an_answer_counts_for_less_when_much_of_the_class_has_it(assignment):
    def sharing(count):
        return {f"s{n}": solution(n) + [prose("slide")] * (n < count) for n in range(30)}

    assert found(assignment, sharing(2)) == [("s0", "s1", "prose")]
    assert found(assignment, sharing(20)) == []


def test_a_group_is_left_out_but_not_an_outsider_with_its_work(assignment):
    students = a_class(4) | {key: solution("team") for key in [*(f"g{n}" for n in range(12)), "x"]}
    pairs = found(assignment, students, together=lambda a, b: a[0] == b[0] == "g")
    assert {(a[0], b) for a, b, _ in pairs} == {("g", "x")}


def test_the_strongest_come_first_whatever_the_order_given(assignment):
    students = a_class(5) | {"a": [*solution("a"), prose("0 q2")], "z": solution(4)}
    expected = [("s004", "z", "code, prose"), ("a", "s000", "prose")]
    assert found(assignment, students) == expected
    assert found(assignment, dict(reversed(students.items()))) == expected


def test_a_ring_is_named_in_full_and_does_not_drown_another_pair(assignment):
    ring = {f"r{n:03}": solution("published") for n in range(120)}
    pairs = pairs_in(assignment, a_class(3) | ring | {"x": [*solution("x"), prose("1 q2")]})
    assert {key for pair in pairs for key in (pair.a, pair.b)} == {*ring, "s001", "x"}
    assert len(pairs) < 4 * len(ring)
    text = html(pairs)
    assert "5. s001 and x" in text
    assert "A set of 120 notebooks" in text
    assert f"{len(pairs) - 5} more pairs are left out" in text
    assert all(key in text for key in ring)


def test_the_page_shows_a_hundred_pairs_in_full_and_lists_the_rest(assignment):
    text = html(pairs_in(assignment, {f"s{n}": [prose(n // 2)] for n in range(210)}))
    assert text.count('<section id="pair-') == 100
    assert "the other 5 only here" in text


def test_the_page_highlights_what_is_shared_and_keeps_text_as_text(assignment):
    shared = f"{' '.join(words(1))} <script>alert(1)</script> {' '.join(words(2))}"
    students = {"a": [Cell("markdown", f"mine {shared}")], "b": [Cell("markdown", f"{shared} too")]}
    text = html(pairs_in(assignment, students), name=lambda key: f"<img src={key}>")
    assert "<script" not in text
    assert "<img" not in text
    marked = f"<mark>{shared.replace('<', '&lt;').replace('>', '&gt;')}</mark>"
    assert f"mine {marked}</div>" in text
    assert f"{marked} too</div>" in text


def test_the_page_says_when_there_is_nothing_to_show():
    assert "No two notebooks are unusually alike" in html([])


def test_odd_cells_do_not_hide_a_copy_or_swell_the_page(assignment):
    wrong = [None, 7, "text", [None, 7, []], {"a": 1}, [{"data": 3}, {"name": "stdout", "text": 3}]]
    wrong += [[{"data": {"image/png": [1], "text/plain": {}}}], [{"data": {"text/plain": [None]}}]]
    odd = [Cell("code", "%time x\n!ls", {"outputs": v, "attachments": v}) for v in wrong]
    odd += [Cell(kind, text) for kind in ("code", ["?"]) for text in ("def (:'''", "\0\ud800")]
    odd += [Cell(kind, mark * 10**6) for kind in ("code", "markdown") for mark in ("$", '"', "](")]
    odd += [Cell("code", "", {"outputs": [{"name": "stdout", "text": "1.5 " * 10**6}]})]
    odd += [plot("huge", size=3_000_000)]
    [pair] = pairs_in(assignment, a_class(3) | {k: solution("x") + odd for k in "xy"})
    assert (pair.a, pair.b, pair.what) == ("x", "y", "code, prose, plots")
    assert len(html([pair])) < 50_000
