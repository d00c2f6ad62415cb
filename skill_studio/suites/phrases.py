"""A skill's saved phrases as tests."""

from collections.abc import Iterable

from skill_studio.skill.model import Skill
from skill_studio.suites.results import Judged, Status
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase
from skill_studio.triggers.trying import try_saved


def judge_phrases(playground: Playground, skill: Skill, phrases: Iterable[SavedPhrase]) -> list[Judged]:
    playground.prefer(skill.folder)
    results = (try_saved(playground, skill.name, phrase) for phrase in phrases)
    return [
        Judged(
            skill.folder, "phrase", result.phrase.query, Status.PASSED if result.passed else Status.FAILED, result.miss
        )
        for result in results
    ]
