"""A skill's saved phrases as tests."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from skill_studio.skill.model import Skill
from skill_studio.suites.results import Judged, Status
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase
from skill_studio.triggers.trying import try_saved

if TYPE_CHECKING:
    from skill_studio.llm.trials import Tally


def judge_phrases(playground: Playground, skill: Skill, phrases: Iterable[SavedPhrase]) -> list[Judged]:
    playground.prefer(skill.folder)
    results = (try_saved(playground, skill.name, phrase) for phrase in phrases)
    return [
        Judged(
            skill.folder, "phrase", result.phrase.query, Status.PASSED if result.passed else Status.FAILED, result.miss
        )
        for result in results
    ]


def judge_tally(skill: Skill, phrase: SavedPhrase, tally: "Tally") -> Judged:
    status = {True: Status.PASSED, False: Status.FAILED, None: Status.NOT_RUN}[tally.passes(skill.name, phrase)]
    return Judged(skill.folder, "phrase", phrase.query, status, tally.summary.replace("\n", "; "))
