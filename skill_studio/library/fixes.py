"""A fix as data: a title, and operations on one skill. `staging` works them out, and `repairing` carries them out."""

from dataclasses import dataclass

from skill_studio.skill.editing import Value
from skill_studio.skill.edits import Edit


@dataclass(frozen=True)
class Replace:
    """In SKILL.md. `old` proves that the text is still what the fix was made for."""

    start: int
    old: str
    new: str

    @classmethod
    def of(cls, text: str, edit: Edit) -> "Replace":
        return cls(edit.start, text[edit.start : edit.end], edit.text)


@dataclass(frozen=True)
class SetField:
    path: tuple[str, ...]
    value: Value


@dataclass(frozen=True)
class Rename:
    file: str
    new_name: str


@dataclass(frozen=True)
class MakeExecutable:
    file: str


@dataclass(frozen=True)
class Recode:
    """Write a file again as UTF-8 without a byte-order mark."""

    file: str
    source: str | None = ""  # its encoding now: "" where a mark proves it, None where the user must choose
    unix_line_ends: bool = False


@dataclass(frozen=True)
class Create:
    file: str
    text: str


Operation = Replace | SetField | Rename | MakeExecutable | Recode | Create


@dataclass(frozen=True)
class Fix:
    title: str
    operations: tuple[Operation, ...]
    is_sure: bool = True  # it is the one right answer, so `check --fix` applies it

    @property
    def needs_an_encoding(self) -> bool:
        return any(isinstance(operation, Recode) and operation.source is None for operation in self.operations)


def replacing(title: str, text: str, edits: list[Edit], is_sure: bool = True) -> Fix:
    """Edits that do not overlap, made from the last to the first so that each finds its place unmoved."""
    return Fix(title, tuple(Replace.of(text, edit) for edit in sorted(edits, key=lambda edit: -edit.start)), is_sure)
