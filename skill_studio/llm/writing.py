"""Writing help from a model: phrases to consider, and a better description. It only ever proposes."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.fields import DESCRIPTION_LENGTH
from skill_studio.hosts.listing import Listing
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.model import Model
from skill_studio.llm.transport import CallFailed
from skill_studio.llm.trials import RUNS, Tally, first_failure, run_trials
from skill_studio.triggers.saved import SavedPhrase

ROUNDS = 3
_HELD_OUT = 0.4
_LEAST_PHRASES = 4
_MOST_PROPOSED = 10

_PROPOSING = (
    "You write test requests for an AI agent's skill. Write them as real people type: varied in length and tone, with "
    "concrete details, and without borrowing the description's words. Use the languages of the description and of the "
    'known requests, and repeat none of those. Answer with JSON only: {"should": [six requests that the skill is for], '
    '"should_not": [six near misses: close in topic or wording, but not its job]}'
)
_REWRITING = (
    "An AI agent decides whether to load a skill from its description alone. Rewrite the description so that the agent "
    "decides rightly. Say what the skill gives, when to use it and when not. Name the kinds of request behind the "
    "failures; do not quote them. Keep its language and all that is true of it, and promise nothing new. Stay under "
    '900 characters, with no angle brackets. Answer with JSON only: {"description": "..."}'
)


@dataclass(frozen=True)
class Scored:
    description: str
    seen: int  # phrases right among those that the rewriter may see
    unseen: int


@dataclass(frozen=True)
class Improvement:
    original: Scored
    best: Scored
    seen_count: int
    unseen_count: int
    stopped_by: str = ""  # why it ended early

    def score(self, scored: Scored) -> str:
        message = _("{unseen} of {unseen_count} unseen phrases right, and {seen} of {seen_count} seen")
        return message.format(
            unseen=scored.unseen, seen=scored.seen, unseen_count=self.unseen_count, seen_count=self.seen_count
        )


def propose_phrases(model: Model, skill: Listing, known: Sequence[SavedPhrase]) -> list[SavedPhrase]:
    question = {
        "name": skill.name,
        "description": skill.full_description,
        "known_requests": [each.query for each in known[:60]],
    }
    answer = model.ask_for_json(_PROPOSING, json.dumps(question, ensure_ascii=False))
    seen, proposed = {"", *(each.query.casefold() for each in known)}, []
    for key, should_trigger in (("should", True), ("should_not", False)):
        listed = answer[key] if isinstance(answer.get(key), list) else []
        for query in (" ".join(each.split()) for each in listed[:_MOST_PROPOSED] if isinstance(each, str)):
            if query.casefold() not in seen:
                seen.add(query.casefold())
                proposed.append(SavedPhrase(query, should_trigger))
    if not proposed:
        raise CallFailed(_("The model did not answer in the form that was asked for."))
    return proposed


def split_phrases(phrases: Sequence[SavedPhrase]) -> tuple[list[SavedPhrase], list[SavedPhrase]]:
    """Those that the rewriter may see, and those that judge it. Each kind is split, in the same way every time."""
    distinct = {phrase.query: phrase for phrase in phrases}.values()
    if len(distinct) < _LEAST_PHRASES:
        raise StudioError(
            _("Save at least {count} phrases first, so that some can judge the new wording.").format(
                count=_LEAST_PHRASES
            )
        )
    seen, unseen = list[SavedPhrase](), list[SavedPhrase]()
    for wanted in (True, False):
        kind = sorted(
            (phrase for phrase in distinct if phrase.should_trigger is wanted), key=lambda phrase: phrase.query
        )
        random.Random(0).shuffle(kind)
        cut = round(len(kind) * _HELD_OUT)
        unseen += kind[:cut]
        seen += kind[cut:]
    return seen, unseen


def improve(
    model: Model, catalogue: Catalogue, name: str, description: str, phrases: Sequence[SavedPhrase]
) -> Improvement:
    """If a later round is cancelled or fails, the best so far stands."""
    seen, unseen = split_phrases(phrases)
    model.progress.begin((1 + ROUNDS) * len(seen + unseen) * RUNS)
    tried: list[Scored] = []
    attempts: list[dict[str, object]] = []
    stopped_by = ""
    try:
        for round_number in range(1 + ROUNDS):
            tallies = run_trials(
                model, catalogue.reworded(name, description), [phrase.query for phrase in seen + unseen]
            )
            if failure := first_failure(tallies.values()):
                raise CallFailed(_("Not measured: {reason}").format(reason=failure))
            failed, failed_unseen = (
                [each for each in kind if not tallies[each.query].passes(name, each)] for kind in (seen, unseen)
            )
            tried.append(Scored(description, len(seen) - len(failed), len(unseen) - len(failed_unseen)))
            if not failed or round_number == ROUNDS:
                break
            attempts.append({"description": description, "failures": _described(failed, tallies)})
            description = _rewritten(model, name, attempts, [phrase for phrase in seen if phrase not in failed])
    except StudioError as error:
        if not tried:
            raise
        stopped_by = str(error)
    best = max(tried, key=lambda scored: (scored.unseen, scored.seen))
    return Improvement(tried[0], best, len(seen), len(unseen), stopped_by)


def _described(failed: Sequence[SavedPhrase], tallies: Mapping[str, Tally]) -> list[dict[str, object]]:
    return [
        {"request": each.query, "should_load": each.should_trigger, "agent_loaded": tallies[each.query].chosen}
        for each in failed
    ]


def _rewritten(model: Model, name: str, attempts: Sequence[object], right: Sequence[SavedPhrase]) -> str:
    kept = [{"request": each.query, "should_load": each.should_trigger} for each in right]
    question = json.dumps({"name": name, "attempts_so_far": attempts, "must_stay_right": kept}, ensure_ascii=False)
    for more in ("", "\nYour last answer was too long or empty. Stay under 700 characters."):
        text = model.ask_for_json(_REWRITING, question + more).get("description")
        if isinstance(text, str) and 0 < len(tidy := " ".join(text.split())) <= DESCRIPTION_LENGTH:
            return tidy
    raise CallFailed(_("The model did not answer in the form that was asked for."))
