from pathlib import Path

import pytest

from skill_studio.hosts.listing import Listing, budget_of, entry, shown_description
from skill_studio.hosts.substitution import substituted
from skill_studio.hosts.targets import all_targets
from skill_studio.library.discovery import skill_at
from skill_studio.library.files import read_skill
from tests.support import write_skill

TARGETS = all_targets()


@pytest.mark.parametrize(
    ("target", "shown"),
    [
        ("claude-code", "- a: One &lt;b&gt;\ntwo - later"),
        ("codex", "- a: One <b> two (file: "),
        ("copilot", "<description>One \ntwo</description>"),
        ("gemini-cli", "<description>One <b>\ntwo</description>"),
    ],
)
def test_each_agent_lists_a_skill_its_own_way(target, shown):
    assert shown in entry(Listing(Path("a"), "a", "One <b>\ntwo", "later"), TARGETS[target])


def test_a_description_is_cut_where_the_agent_cuts_it():
    assert len(shown_description(Listing(Path("a"), "a", "字" * 300), TARGETS["kimi-code"])) == 250


def test_over_budget_codex_shrinks_the_long_descriptions_until_the_list_fits():
    listings = [Listing(Path("s"), f"s{n}", "x" * (900 if n else 10)) for n in range(20)]
    budget = budget_of(listings, TARGETS["codex"])
    entries = [entry(listing, TARGETS["codex"], budget) for listing in listings]
    assert "x" * 10 in entries[0]
    assert 7_950 < sum(len(text) + 1 for text in entries) <= 8_000


@pytest.mark.parametrize(
    ("target", "body", "seen"),
    [
        ("claude-code", "$ARGUMENTS|$0|$ARGUMENTS[1]|$2|$city|\\$1.00", "a b|a|b|$2|a|$1.00"),
        ("claude-code", "Now: !`date`", "Now: [the output of: date]\n\nARGUMENTS: a b"),
        ("codex", "$0 !`date`", "$0 !`date`"),
    ],
)
def test_the_body_after_substitutions(library, target, body, seen):
    skill = read_skill(skill_at(write_skill(library, more="arguments: city\n", body=body)))
    assert "".join(text for text, _filled in substituted(skill, TARGETS[target], "a b", ["a", "b"])) == seen
