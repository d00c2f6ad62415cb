import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skill_studio.skill.description.clauses import split_clauses


def excluded(description, name=""):
    return [clause.text for clause in split_clauses(description, name) if clause.excludes]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Plans routes. Do not use for ferries. Covers trams.", ["Do not use for ferries."]),
        ("Plans routes. DON’T TRIGGER ON ferries.", ["DON’T TRIGGER ON ferries."]),
        ("Plans routes. It should not be used when sailing.", ["should not be used when sailing."]),
        ("Plans routes, but not for ferries.", ["not for ferries."]),
        ("Use when planning routes Do not use for ferries", ["Do not use for ferries"]),
        ("Not for line 3. Plans routes.", ["Not for line 3."]),
        ("Plans routes. Not for:\n1. ferries\n2. taxis", ["Not for:", "1. ferries", "2. taxis"]),
        ("Plans routes, but not ferries.", ["not ferries."]),
        ("Plans routes (not ferries) across town.", ["not ferries"]),
        ("Plans any route except ferries.", ["except ferries."]),
        ("Plans routes but does not sell tickets.", ["does not sell tickets."]),
        ("Plans routes. Not for ferries, only for trams.", ["Not for ferries"]),
        ("Plans routes. For ferries, see boat-times.", ["For ferries, see boat-times."]),
        ("Plans routes; use boat-times instead for ferries.", ["use boat-times instead for ferries."]),
        ("Plans routes. Ferries are out of scope.", ["Ferries are out of scope."]),
        ("Plans routes. Not for boats, e.g. ferries.", ["Not for boats, e.g. ferries."]),
        ("Plans routes. Not for long\nferry trips.", ["Not for long\nferry trips."]),
        ("Not for: ferries; taxis. Plans routes.", ["Not for: ferries", "taxis."]),
        ("Do not use for:\n- ferries\n- taxis\nUse for:\n- trams", ["Do not use for:", "ferries", "taxis"]),
        ("规划路线。不要用于轮渡。支持电车。", ["不要用于轮渡。"]),
        ("规划路线，不适用于轮渡，只用于电车。", ["不适用于轮渡"]),
        ("规划路线。用户询问轮渡时不要使用。", ["用户询问轮渡时不要使用。"]),
        ("规划路线，询问轮渡时，请勿使用本技能。", ["询问轮渡时，请勿使用本技能。"]),
        ("规划路线（轮渡除外）。", ["轮渡除外"]),
        ("规划路线。轮渡请用 boat-times。", ["轮渡请用 boat-times。"]),
    ],
)
def test_finds_exclusions(description, expected):
    assert excluded(description) == expected


@pytest.mark.parametrize(
    "description",
    [
        "Plans routes, not only for trams.",
        "Use when the tests do not run or the page won't load.",
        "Plans routes. Use even if the user does not use the word route.",
        'Plans routes. Use for "not for me, which tram then?" and the like.',
        "For forecasts, use Open-Meteo.",
        "Plans routes. Use route-planner for trams.",
        "识别用户的意图，分别在两处记录。",
        "当浏览器不支持某个特性时使用。",
    ],
)
def test_other_negations_and_mentions_exclude_nothing(description):
    assert excluded(description, "route-planner") == []


PIECES = [
    "Do not use for ",
    "but not ",
    "see a-b",
    "For ",
    "不要用于",
    "时不要使用",
    "除外",
    "tram ",
    "电车",
    *'.。;:,，"()\n -',
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map("".join))
def test_clauses_are_ordered_slices_that_lose_no_word(description):
    clauses = split_clauses(description, "a-b")
    position = 0
    for clause in clauses:
        position = description.index(clause.text, position) + len(clause.text)
    kept = "".join(clause.text for clause in clauses)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, description))
