"""The playground's answer in plain words."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.hosts.listing import Listing
from skill_studio.triggers.estimator import Reason
from skill_studio.triggers.playground import SURE_FROM, UNSURE_FROM, Playground
from skill_studio.triggers.saved import SavedPhrase

_RIVALS_SHOWN = 4


class Certainty(Enum):
    LIKELY = auto()
    UNSURE = auto()
    NONE = auto()


@dataclass(frozen=True)
class Rival:
    name: str
    folder: Path
    probability: float


@dataclass(frozen=True)
class Verdict:
    phrase: str
    certainty: Certainty
    headline: str
    reasons: tuple[tuple[str, Reason | None], ...]  # each a lead-in, and the clause that follows it
    rivals: tuple[Rival, ...]


@dataclass(frozen=True)
class PhraseResult:
    phrase: SavedPhrase
    passed: bool
    chosen: str | None


def verdict_on(playground: Playground, phrase: str, edited: Listing | None = None) -> Verdict:
    """Which skill the phrase would load and why, with a word on the skill being edited if that is not the one."""
    ranking = playground.rank(phrase)
    best = ranking.scores[0] if ranking.scores else None
    reason = playground.explain(phrase, best.name) if best else None
    reasons: list[tuple[str, Reason | None]] = []
    if not best:
        certainty, headline = Certainty.NONE, _("No open skill has a description to match")
    elif best.probability >= SURE_FROM:
        certainty, headline = Certainty.LIKELY, _("Likely loads {name}")
    elif ranking.chosen:
        certainty, headline = Certainty.UNSURE, _("May load {name}")
    elif best.probability >= UNSURE_FROM and reason and not reason.excludes:
        certainty, headline = Certainty.UNSURE, _("Unsure: {name} comes closest")
    else:
        certainty, headline = Certainty.NONE, _("Likely loads no skill")
    explained = best.name if best and certainty is not Certainty.NONE else None
    if explained and reason and not reason.excludes:
        reasons.append((_("Closest to:"), reason))
    if edited and edited.name != explained:
        reasons += _why_not(playground, phrase, edited, certainty is Certainty.NONE)
    shown = ranking.scores[:_RIVALS_SHOWN]
    if edited and all(score.name != edited.name for score in shown):
        shown += [score for score in ranking.scores if score.name == edited.name]
    rivals = tuple(Rival(score.name, playground.folder_of(score.name), score.probability) for score in shown)
    return Verdict(phrase, certainty, headline.format(name=best.name if best else ""), tuple(reasons), rivals)


def try_saved(playground: Playground, name: str, phrase: SavedPhrase) -> PhraseResult:
    chosen = playground.rank(phrase.query).chosen
    return PhraseResult(phrase, (chosen == name) == phrase.should_trigger, chosen)


def _why_not(playground: Playground, phrase: str, edited: Listing, none_loads: bool) -> list[tuple[str, Reason | None]]:
    reason = playground.explain(phrase, edited.name)
    if edited.manual_only:
        lead = _("{name} is manual-only, so an agent never picks it unasked.")
    elif not edited.description:
        lead = _("{name} has no description yet.")
    elif reason and reason.excludes:
        lead = _("{name} rules it out:")
    elif not none_loads:
        return []
    elif reason:
        lead = _("{name} shares too little with it:")
    else:
        lead = _("It has no words in common with {name}. If it should load, put its key words in the description.")
    return [(lead.format(name=edited.name), reason)]
