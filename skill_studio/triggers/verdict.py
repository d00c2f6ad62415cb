"""The playground's answer in plain words."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.hosts.listing import Listing
from skill_studio.triggers.estimator import Reason
from skill_studio.triggers.playground import Playground, Ranking

_LIKELY_FROM = 0.65
_UNSURE_FROM = 0.4
_UNLIKELY_FROM = 0.2
_RIVALS_SHOWN = 4


class Certainty(StrEnum):
    LIKELY = "likely"
    UNSURE = "unsure"
    UNLIKELY = "unlikely"
    NO_SKILL = "no skill"
    NO_WORDS = "no words in common"  # and only words were compared, so it is no confident no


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
    chosen: str | None
    reasons: tuple[tuple[str, Reason | None], ...]  # each a lead-in, and the clause that follows it
    rivals: tuple[Rival, ...]


def verdict_on(playground: Playground, phrase: str, edited: Listing | None = None) -> Verdict:
    """Which skill the phrase would load and why, with a word on the skill being edited if that is not the one."""
    ranking = playground.rank(phrase)
    best = ranking.scores[0].name if ranking.scores else ""
    reason = playground.estimator.explain(phrase, best)
    certainty, headline = _judgement(playground, ranking, reason)
    reasons: list[tuple[str, Reason | None]] = []
    explained = best if certainty in (Certainty.LIKELY, Certainty.UNSURE, Certainty.UNLIKELY) else None
    if explained and reason and not reason.excludes:
        reasons.append((_("Closest to:"), reason))
    elif reason and reason.excludes and not (edited and edited.name == best):
        reasons.append((_("{name} rules it out:").format(name=best), reason))
    if edited and edited.name != explained:
        reasons += _why_not(playground, phrase, edited, certainty)
    if edited and edited.manual_only and certainty in (Certainty.NO_WORDS, Certainty.NO_SKILL):
        certainty, headline, best = Certainty.NO_SKILL, _("Loads no skill: {name} is manual-only"), edited.name
    elif certainty is Certainty.NO_WORDS:
        reasons.append((_("Only telling words were compared. An agent may still see a connection."), None))
    shown = [score for score in ranking.scores[:_RIVALS_SHOWN] if score.probability > 0]
    if shown and edited and all(score.name != edited.name for score in shown):
        shown += [score for score in ranking.scores if score.name == edited.name]
    rivals = tuple(Rival(score.name, playground.standing[score.name].folder, score.probability) for score in shown)
    return Verdict(phrase, certainty, headline.format(name=best), ranking.chosen, tuple(reasons), rivals)


def _judgement(playground: Playground, ranking: Ranking, reason: Reason | None) -> tuple[Certainty, str]:
    if not ranking.scores:
        return Certainty.NO_SKILL, _("No skill here can be picked")
    probability = ranking.scores[0].probability
    if probability >= _LIKELY_FROM:
        return Certainty.LIKELY, _("Likely loads {name}")
    if ranking.chosen:
        return Certainty.UNSURE, _("Unsure: may load {name}")
    if reason and not reason.excludes and probability >= _UNSURE_FROM:
        return Certainty.UNSURE, _("Unsure: {name} comes closest")
    if reason and not reason.excludes and probability >= _UNLIKELY_FROM:
        return Certainty.UNLIKELY, _("Unlikely to load {name}")
    if playground.engine == "words" and not reason and not playground.estimator.shares_words(ranking.phrase):
        return Certainty.NO_WORDS, _("No words in common with any skill")
    return Certainty.NO_SKILL, _("Likely loads no skill")


def _why_not(
    playground: Playground, phrase: str, edited: Listing, certainty: Certainty
) -> list[tuple[str, Reason | None]]:
    reason = playground.estimator.explain(phrase, edited.name)
    if edited.folder not in playground.listings:
        lead = _("This agent will not load {name} at all.")
    elif edited.manual_only:
        lead = _("{name} is manual-only, so an agent never picks it unasked.")
    elif not edited.description:
        lead = _("{name} has no description yet.")
    elif reason and reason.excludes:
        lead = _("{name} rules it out:")
    elif certainty is Certainty.NO_SKILL and reason and reason.marks:
        lead = _("{name} shares too little with it:")
    else:
        return []
    return [(lead.format(name=edited.name), reason)]
