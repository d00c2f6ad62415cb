import json
from pathlib import Path

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.targets import targets_named
from skill_studio.triggers.playground import Playground, as_listed
from skill_studio.triggers.saved import SavedPhrase, keep_phrases, phrases_file, phrases_from, read_phrases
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
    assert verdict.chosen is None
    assert "climate science" in verdict.reasons[0][1].clause


def test_saved_phrases_are_used_where_they_lie_and_keep_other_keys(library):
    (library / "other.json").write_text('{"not": "phrases"}')
    (library / "queries.json").write_text('[{"query": "a", "should_trigger": true, "note": 1}]')
    file = phrases_file(library, ("other.json", "queries.json"))
    keep_phrases(library, file, [SavedPhrase("下雨吗", True)])
    keep_phrases(library, file, [SavedPhrase("b", False)], replacing="a")
    assert read_phrases(library / "queries.json") == (SavedPhrase("b", False), SavedPhrase("下雨吗", True))
    assert json.loads(file.read_bytes())[0]["note"] == 1


def test_a_malformed_file_is_reported_with_its_line_and_left_alone(library):
    (library / "t.json").write_text("[\n{oops}]")
    with pytest.raises(StudioError, match="line 2"):
        keep_phrases(library, library / "t.json", [SavedPhrase("a", True)])
    assert (library / "t.json").read_text() == "[\n{oops}]"


def test_a_phrase_of_the_wrong_shape_is_reported_with_its_line(library):
    (library / "t.json").write_text(
        '[\n{"query": "a", "should_trigger": true},\n\n{"query": "b", "should_trigger": "no"}]'
    )
    with pytest.raises(StudioError, match="line 4"):
        read_phrases(library / "t.json")


def test_a_pasted_list_loses_its_bullets():
    assert [each.query for each in phrases_from("- one\r\n2. two\n\n3、三\n1.5 kg\n- one", True)] == [
        "one",
        "two",
        "三",
        "1.5 kg",
    ]


def test_no_shared_word_is_not_a_confident_no():
    assert verdict_on(playground_of(WEATHER), "zorblax quux").certainty == "no words in common"


@pytest.mark.parametrize("phrase", ["", "   ", "weather " * 50_000], ids=["empty", "blank", "a page"])
def test_an_empty_library_or_an_odd_phrase_gets_an_answer(phrase):
    assert verdict_on(playground_of(), phrase).chosen is None
    assert verdict_on(playground_of(WEATHER), phrase).chosen == ("weather" if phrase.strip() else None)


@pytest.mark.parametrize(("targets", "first"), [(["generic"], "b"), (["codex"], "a")])
def test_priority_breaks_a_near_tie_where_a_target_honours_it(targets, first):
    twins = [
        Listing(Path(name), name, WEATHER.description, priority=priority) for name, priority in (("a", 1), ("b", 2))
    ]
    ranking = playground_of(*(as_listed(twin, None, targets_named(targets)) for twin in twins)).rank("weather forecast")
    assert ranking.scores[0].name == first
    assert ranking.scores[0].probability >= ranking.scores[1].probability


def test_priority_does_not_beat_a_clearly_better_skill():
    poems = Listing(Path("p"), "poems", "Translates poems.", priority=9)
    assert playground_of(WEATHER, poems).rank("weather forecast").chosen == "weather"
