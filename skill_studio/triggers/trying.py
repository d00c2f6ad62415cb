"""Trying saved phrases, and what a change to a description does to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.listing import Listing
from skill_studio.library.discovery import files_of
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase, phrases_file, read_phrases

Suites = Mapping[Path, Sequence[SavedPhrase]]
_NEIGHBOURS = 12
_PHRASES_IN_A_STEP = 10


@dataclass(frozen=True)
class PhraseResult:
    phrase: SavedPhrase
    passed: bool
    chosen: str | None

    @property
    def miss(self) -> str:
        if self.passed or not self.phrase.should_trigger:
            return "" if self.passed else _("wrongly loads")
        return _("goes to {name}").format(name=self.chosen) if self.chosen else _("loads nothing")


@dataclass(frozen=True)
class Change:
    skill: Path
    name: str
    result: PhraseResult  # afterwards: fixed if it passed, and else broken


def try_saved(playground: Playground, name: str, phrase: SavedPhrase) -> PhraseResult:
    chosen = playground.rank(phrase.query).chosen
    return PhraseResult(phrase, (chosen == name) == phrase.should_trigger, chosen)


def changes(playground: Playground, before: Listing, after: Listing, suites: Suites) -> Iterator[list[Change]]:
    """The phrases that pass with only one of a skill's two versions, a few phrases at a time."""

    def results(listing: Listing, folder: Path, phrases: Sequence[SavedPhrase]) -> tuple[str, list[PhraseResult]]:
        with playground.trying(listing):
            name = playground.listings[folder].name
            return name, [try_saved(playground, name, phrase) for phrase in phrases]

    for folder, phrases in suites.items():
        for start in range(0, len(phrases), _PHRASES_IN_A_STEP):
            if folder not in playground.listings:
                break
            some = phrases[start : start + _PHRASES_IN_A_STEP]
            (_old_name, old), (name, new) = results(before, folder, some), results(after, folder, some)
            yield [Change(folder, name, now) for then, now in zip(old, new, strict=True) if then.passed != now.passed]


def neighbours_suites(playground: Playground, *versions: Listing) -> dict[Path, tuple[SavedPhrase, ...]]:
    """The saved phrases of the skills nearest to this one, which are those that it could take a phrase from."""
    own = versions[0].folder
    with playground.without(*(version.name for version in versions)):
        near = {
            score.name for version in versions for score in playground.estimator.rank(version.description)[:_NEIGHBOURS]
        }
    folders = [playground.standing[name].folder for name in sorted(near)]
    return {folder: phrases for folder in folders if folder != own and (phrases := saved_in(folder))}


def saved_in(skill: Path) -> tuple[SavedPhrase, ...]:
    """A malformed file is reported when its own skill is shown."""
    try:
        return read_phrases(phrases_file(skill, files_of(skill)))
    except StudioError:
        return ()
