"""Trigger trials: a phrase is put to a real model several times, to see which skill it loads."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from skill_studio.app.errors import Cancelled, StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.hosts.listing import Listing
from skill_studio.llm.catalogue import LOAD, Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model, announcement, side_by_side, user_turn
from skill_studio.llm.transport import CallFailed
from skill_studio.skill.costs import estimate_tokens
from skill_studio.triggers.saved import SavedPhrase

RUNS = 3
_MOST_TOKENS = 2048
_BRIEFLY = "\n\nIf no skill matches, answer in one short sentence."
_CALL_AS_TEXT = re.compile(rf'<tool_call>|\[TOOL_(?:REQUEST|CALLS)\]|{LOAD}["\']?\s*[({{,>]')


@dataclass(frozen=True)
class Tally:
    phrase: str
    loads: tuple[tuple[str, ...], ...] = ()  # for each run that was measured, the skills that it loaded
    failures: tuple[str, ...] = ()  # for each other run, why not

    def count(self, name: str) -> int:
        return sum(name in loaded for loaded in self.loads)

    @property
    def rates(self) -> dict[str, float]:
        """Of the skills that were loaded at all, most often first."""
        counts = Counter(name for loaded in self.loads for name in loaded)
        return {name: count / len(self.loads) for name, count in counts.most_common()}

    @property
    def chosen(self) -> str | None:
        return next((name for name, rate in self.rates.items() if rate >= 0.5 and not self.failures), None)

    def passes(self, name: str, phrase: SavedPhrase) -> bool | None:
        """None unless every run was measured."""
        if self.failures or not self.loads:
            return None
        return (self.rates.get(name, 0) >= 0.5) == phrase.should_trigger

    @property
    def summary(self) -> str:
        counts = [(name, self.count(name)) for name in self.rates] + [(_("no skill"), self.loads.count(()))]
        rate = _("{name}: {count} of {runs}")
        lines = [rate.format(name=name, count=count, runs=len(self.loads)) for name, count in counts if count]
        if self.failures:
            lines.append(
                _("Not measured ({count} of {runs} runs): {reason}").format(
                    count=len(self.failures), runs=len(self.failures) + len(self.loads), reason=self.failures[0]
                )
            )
        return "\n".join(lines)


def first_failure(tallies: Iterable[Tally]) -> str:
    """Empty if every run was measured."""
    return next((failure for tally in tallies for failure in tally.failures), "")


def trials_announcement(connection: Connection, catalogue: Catalogue, phrases: Sequence[str], runs: int) -> str:
    count = len(catalogue.listings)
    what = ngettext(
        "the phrases and {count:,} skill's name and description",
        "the phrases and {count:,} skills' names and descriptions",
        count,
    )
    tokens = runs * (catalogue.tokens * len(phrases) + sum(map(estimate_tokens, phrases)))
    return announcement(connection, what.format(count=count), len(phrases) * runs, tokens)


def run_trials(
    model: Model,
    catalogue: Catalogue,
    phrases: Sequence[str],
    runs: int = RUNS,
    on_tally: Callable[[Tally], object] = bool,
) -> dict[str, Tally]:
    """Each phrase's tally, also given to `on_tally` as it is completed. Cancelling keeps what has been measured."""
    tallies, counting = {phrase: Tally(phrase) for phrase in phrases}, threading.Lock()

    def one_run(phrase: str) -> None:
        try:
            new = Tally(phrase, (_loaded_for(model, catalogue, phrase),))
        except (CallFailed, Cancelled) as failure:
            new = Tally(phrase, (), (str(failure),))
        with counting:
            old = tallies[phrase]
            tally = tallies[phrase] = replace(old, loads=old.loads + new.loads, failures=old.failures + new.failures)
            model.progress.done += 1
        if len(tally.loads) + len(tally.failures) == runs:
            on_tally(tally)

    side_by_side(one_run, [phrase for phrase in tallies for _run in range(runs)])
    return tallies


def _loaded_for(model: Model, catalogue: Catalogue, phrase: str) -> tuple[str, ...]:
    if not catalogue.listings or not phrase.strip():
        return ()
    reply = model.ask(catalogue.text + _BRIEFLY, [user_turn(phrase)], [catalogue.tool], _MOST_TOKENS)
    names = [call.text("name") if call.tool == LOAD else None for call in reply.calls]
    if None in names or (not names and _CALL_AS_TEXT.search(reply.text)):
        raise CallFailed(_("The model tried to call the tool, but its call was malformed."))
    if unknown := [name for name in names if name not in catalogue.listings]:
        raise CallFailed(_("The model asked for “{name}”, which is not in the list.").format(name=str(unknown[0])[:80]))
    return tuple(dict.fromkeys(filter(None, names)))


def prove(model: Model) -> None:
    """Put a phrase that must load a skill, so that a model that cannot call tools is found out."""
    skill = Listing(
        Path(), "vault-code", "Gives today's code for the vault. Use whenever the user asks for the vault's code."
    )
    tally = run_trials(
        model, Catalogue([skill]), ["What is today's code for the vault? Load the vault-code skill."], 1
    ).popitem()[1]
    if tally.failures:
        raise StudioError(tally.failures[0])
    if tally.chosen != skill.name:
        raise StudioError(
            _("The model answers, but did not call the tool that it was told to. Choose one that can use tools.")
        )
