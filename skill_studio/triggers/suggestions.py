"""Rewordings that would mend a miss, each tried against the saved phrases before it is offered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.hosts.listing import Listing
from skill_studio.skill.description.parts import HAN, with_sentence
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase
from skill_studio.triggers.trying import Change, Suites, changes, try_saved

Rewordings = Callable[[str], list[str]]  # from a description, the smallest change first
_MOST_WORDS = 3


@dataclass(frozen=True)
class Suggestion:
    skill: Path  # whose description would change; it may be a rival's
    title: str
    before: str
    after: str
    effects: tuple[Change, ...]  # on the other saved phrases


def suggestions_for(
    playground: Playground, edited: Listing, phrase: SavedPhrase, wholes: dict[Path, Listing], suites: Suites
) -> Iterator[Suggestion | None]:
    """At most one of each kind; None between steps. `wholes` has each skill with its description uncut."""
    if try_saved(playground, edited.name, phrase).passed:
        return
    for listing, title, rewordings in _ideas(playground, edited, phrase):
        whole = wholes[listing.folder].description
        for after in rewordings(whole):
            # What the agent cuts off would be cut from the rewording too.
            room = len(listing.description) if len(listing.description) < len(whole) else None
            reworded = replace(listing, description=after[:room])
            with playground.trying(reworded):
                is_mended = try_saved(playground, edited.name, phrase).passed
            yield None
            if is_mended:
                effects: list[Change] = []
                for some in changes(playground, listing, reworded, suites):
                    effects += [change for change in some if change.result.phrase.query != phrase.query]
                    yield None
                yield Suggestion(listing.folder, title, whole, after, tuple(effects))
                break


def exclusion_sentence(words: Sequence[str], instead: str = "") -> str:
    """It is part of a description, so it follows the words' language and not the interface's."""
    if HAN.search("".join(words)):
        return f"不要用于{'、'.join(words)}" + (f"，那种情况请用 {instead}。" if instead else "。")
    return f"Do not use for {' or '.join(words)}" + (f"; use {instead} for that." if instead else ".")


def _use_sentence(words: Sequence[str]) -> str:
    if HAN.search("".join(words)):
        return f"用户提到{'、'.join(words)}时也使用。"
    return f"Also use when the user mentions {' or '.join(words)}."


def _growing(playground: Playground, phrase: str, name: str) -> list[list[str]]:
    """Ever more of the words that the description lacks, but never so many that they are the phrase itself."""
    words = playground.estimator.key_words(phrase, name)
    choices = [[word] for word in words[:_MOST_WORDS]] + [
        words[:count] for count in range(2, min(len(words), _MOST_WORDS) + 1)
    ]
    letters = sum(map(str.isalnum, phrase))
    return [choice for choice in choices if len(choice) == 1 or sum(map(len, choice)) < 0.9 * letters]


def _ideas(playground: Playground, edited: Listing, phrase: SavedPhrase) -> Iterator[tuple[Listing, str, Rewordings]]:
    own_words = _growing(playground, phrase.query, edited.name)
    if not phrase.should_trigger:
        yield (
            edited,
            _("Say that it is not for this"),
            lambda text: [with_sentence(text, exclusion_sentence(w)) for w in own_words],
        )
        return
    reason = playground.estimator.explain(phrase.query, edited.name)
    if reason and reason.excludes:
        clause = reason.clause
        yield (
            edited,
            _("Take out the exclusion that blocks it"),
            lambda text: [" ".join(text.replace(clause, "").split()).rstrip(",，;；")],
        )
        return
    yield (
        edited,
        _("Add the idea that the description lacks"),
        lambda text: [with_sentence(text, _use_sentence(w)) for w in own_words],
    )
    if rival := playground.standing.get(playground.rank(phrase.query).chosen or ""):
        rival_words = _growing(playground, phrase.query, rival.name)
        title = _("Keep {rival} away from it").format(rival=rival.name)
        yield rival, title, lambda text: [with_sentence(text, exclusion_sentence(w, edited.name)) for w in rival_words]
