"""A command with blanks in it. The window unpickles these, so nothing slow is imported here."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Blank:
    label: str
    sample: str = ""  # a value that the instructions show, and that works as it is
    is_placeholder: bool = True  # False for a quoted sample value, which may or may not be meant to change


@dataclass(frozen=True)
class Template:
    script: str  # relative to the skill
    words: tuple[tuple[str | int, ...], ...] = ()  # each argument, as fixed text and the numbers of blanks
    blanks: tuple[Blank, ...] = ()
    shown: str = ""  # the arguments as SKILL.md has them
    is_shown: bool = False  # False for a script that is merely there

    def is_first_of(self, templates: Sequence["Template"]) -> bool:
        return self is next(each for each in templates if each.script == self.script)

    def filled(self, values: Sequence[str]) -> list[str]:
        """A value is always part of one argument, whatever it holds."""
        return ["".join(part if isinstance(part, str) else values[part] for part in word) for word in self.words]
