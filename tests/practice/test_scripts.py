"""Reading typed numbers, and choosing when an item comes back. Neither script needs a page."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_mini_racer import MiniRacer

SCRIPTS = Path(__file__).parents[2] / "book/_static/practice"
NOON, DAY = 1_800_014_400_000, 86_400_000


@pytest.fixture(scope="module")
def call():
    with MiniRacer() as engine:
        engine.eval(
            "".join((SCRIPTS / n).read_text("utf-8") for n in ("numbers.js", "schedule.js"))
        )
        yield lambda name, *given: json.loads(
            engine.eval(f"JSON.stringify({name}(...{json.dumps(given)}))")
        )


def values(call, typed, share=False, large=False):
    return sorted(reading["value"] for reading in call("readNumber", typed, share, large))


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (0.25, "0.25|.25|0,25|,25|1/4|25%| 25 % |1 / 4|¼|0,250|0·25|2.5e-1|2,5E-1|+0.25|=0.25"),
        (0.25, "25 per cent|2.5×10^-1|2.5 x 10⁻¹|０．２５|0.5/2|25.0%|1÷4|≈ 0.25"),
        (0.25, "TP = 0.25|λ=1/4|F₁ ≈ 25%|0.25.|0.25...|0.25…"),
        (-1.5, "-1.5|−1.5|– 1,5|-3/2|-1 1/2|-1½|-£1.50|£-1.50"),
        (1250, "1250|1 250|1\u202f250|1'250|1,250.0|1.250,0|$1250|1250.|1.25e3"),
        (1234567, "1,234,567|1.234.567|1 234 567"),
        (1.25, "1.250|1,25|1,2500"),
    ],
)
def test_a_number_is_read_however_it_is_typed(call, value, spellings):
    for typed in spellings.split("|"):
        assert values(call, typed) == [pytest.approx(value)], typed


@pytest.mark.parametrize(
    ("typed", "readings"),
    [("1,250", [1.25, 1250]), ("1/2,000", [0.0005, 0.5]), ("1 100/400", [1.25, 2.75])],
)
def test_two_readings_are_both_offered_in_forms_that_have_one(call, typed, readings):
    assert values(call, typed) == pytest.approx(readings)
    for reading in call("readNumber", typed, False):
        assert values(call, reading["text"]) == [pytest.approx(reading["value"])]


def test_a_point_may_group_thousands_where_the_answer_is_large(call):
    readings = call("readNumber", "1.255", False, True)
    assert [values(call, each["text"], large=True) for each in readings] == [[1.255], [1255]]
    assert values(call, "1255.125", large=True) == [1255.125]


def test_a_share_above_one_is_only_guessed_to_be_a_percentage(call):
    assert call("readNumber", "25", True) == [{"value": 0.25, "text": "25%", "guessed": True}]
    assert call("readNumber", "1", True) == [{"value": 1, "text": "1"}]
    assert values(call, "25") == [25]


@pytest.mark.parametrize(
    "typed",
    ["", "%", "ten", "1/0", "1.2.3", "1 2", "1,2,3", "0x10", "1e999", "3 or 4", "2²", "--1"],
)
def test_anything_else_is_no_number(call, typed):
    assert values(call, typed) == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**9), 10**9), st.integers(0, 4))
def test_a_formatted_number_is_always_among_its_readings(call, digits, places):
    value = digits / 10**places
    english = f"{value:,.{places}f}"
    for typed in english, english.replace(",", ""), english.replace(",", " ").replace(".", ","):
        assert pytest.approx(value) in values(call, typed), typed


def test_the_wait_grows_with_each_right_answer_and_a_miss_starts_it_again(call):
    entry, now, steps = None, NOON, []
    for _ in range(6):
        entry = call("schedule.after", entry, True, now)
        steps.append((call("schedule.when", entry["due"], now), call("schedule.standing", entry)))
        assert call("schedule.after", entry, True, now + 1000) == entry  # cramming gains nothing
        now = entry["due"] + DAY // 2
    waits = ["back tomorrow", *(f"back in {days} days" for days in (3, 7, 21, 60, 60))]
    assert steps == list(zip(waits, ["learning"] * 2 + ["mastered"] * 4, strict=True))
    assert call("schedule.after", entry, False, now) == {"level": 0, "due": now + 600_000}
