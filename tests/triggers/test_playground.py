import json
from pathlib import Path

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.hosts.listing import Listing
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase, keep_phrase, phrases_file, read_phrases
from skill_studio.triggers.verdict import verdict_on

WEATHER = Listing(Path("0"), "weather", "Reports the weather forecast. Do not use for climate science.")


def playground_of(*listings):
    playground = Playground()
    for listing in listings:
        playground.put(listing)
    return playground


def test_copies_are_not_rivals_and_the_edited_one_stands_for_them():
    playground = playground_of(WEATHER, Listing(Path("1"), "weather", "Translates poems."))
    assert [score.name for score in playground.rank("weather forecast").scores] == ["weather"]
    assert playground.rank("translate this poem").chosen is None
    playground.prefer(Path("1"))
    assert playground.rank("translate this poem").chosen == "weather"


def test_a_manual_only_skill_is_never_ranked_and_says_why():
    manual = Listing(Path("0"), "weather", WEATHER.description, manual_only=True)
    verdict = verdict_on(playground_of(manual), "weather forecast", manual)
    assert verdict.rivals == ()
    assert "manual-only" in verdict.reasons[0][0]


def test_the_verdict_quotes_the_exclusion_that_blocked_the_phrase():
    verdict = verdict_on(playground_of(WEATHER), "the science of climate and weather", WEATHER)
    assert verdict.headline == "Likely loads no skill"
    assert "climate science" in verdict.reasons[0][1].clause


def test_saved_phrases_are_used_where_they_lie_and_keep_other_keys(library):
    (library / "other.json").write_text('{"not": "phrases"}')
    (library / "queries.json").write_text('[{"query": "a", "should_trigger": true, "note": 1}]')
    file = phrases_file(library, ("other.json", "queries.json"))
    keep_phrase(file, "下雨吗", True)
    keep_phrase(file, "a", False)
    assert read_phrases(library / "queries.json") == (SavedPhrase("a", False), SavedPhrase("下雨吗", True))
    assert json.loads(file.read_bytes())[0]["note"] == 1


def test_a_malformed_file_is_reported_with_its_line_and_left_alone(library):
    (library / "t.json").write_text("[\n{oops}]")
    with pytest.raises(StudioError, match="line 2"):
        keep_phrase(library / "t.json", "a", True)
    assert (library / "t.json").read_text() == "[\n{oops}]"
