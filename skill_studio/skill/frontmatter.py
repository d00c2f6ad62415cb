"""The block of fields between the two `---` lines at the top of a SKILL.md."""

import re
from dataclasses import dataclass

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.skill import yaml_tree
from skill_studio.skill.slips import FIELD_LINE, Slip, salvage
from skill_studio.skill.yaml_tree import Kind, Node, TooComplex, Unreadable

_FENCE = re.compile(r"^---[ \t]*$", re.MULTILINE)
# A fence lower down is taken for misplaced frontmatter only if one of the required fields follows it.
_LATE_FENCE = re.compile(r"^[ \t\ufeff]*---[ \t]*$(?=\n+(?:#.*\n+)*(?:name|description)[ \t]*[:：])", re.MULTILINE)
_LATE_WITHIN = 2_000
_NO_FIELDS = Node(Kind.MAP, 0, 0)


@dataclass(frozen=True)
class Frontmatter:
    fields: Node = _NO_FIELDS  # while there are slips, a best guess that must not be edited
    slips: tuple[Slip, ...] = ()
    opening: int | None = None  # where the opening fence starts; None when there is no frontmatter
    start: int = 0  # the YAML between the fences
    end: int = 0
    body_start: int = 0

    @property
    def closed(self) -> bool:
        return self.body_start > self.end

    def text(self, *path: str) -> str:
        """A scalar as it is spelt (`1.10` stays "1.10"), or "" if it is absent or not a scalar."""
        node = self.fields.get(*path)
        return node.text if node and node.kind is not Kind.NULL else ""


def read_frontmatter(text: str) -> Frontmatter:
    fence = _FENCE.match(text) or _LATE_FENCE.search(text, 0, _LATE_WITHIN)
    if not fence:
        return _unopened(text)
    start = min(fence.end() + 1, len(text))
    closing = _FENCE.search(text, start)
    if not closing:
        message = _("The fields at the top are never closed. Add a line with only --- after the last one.")
        return _guess(text, start, Slip("frontmatter-unclosed", *fence.span(), message))
    end = closing.start()
    fields, slips = read_fields(text, start, end)
    return Frontmatter(fields, slips, fence.start(), start, end, min(closing.end() + 1, len(text)))


def read_fields(text: str, start: int, end: int) -> tuple[Node, tuple[Slip, ...]]:
    """The map of fields in `text[start:end]`, and the slips that keep YAML from reading it."""
    try:
        if len(text[start:end].encode(errors="replace")) > limits.FRONTMATTER_BYTES:
            raise TooComplex
        fields = yaml_tree.parse(text, start, end)
    except Unreadable as error:
        return salvage(text, start, end, error.offset)
    except TooComplex:
        message = _(
            "The fields at the top are past the limit of {size} kB, {depth} levels or {nodes:,} values. "
            "Move the bulk into the instructions or a file of its own."
        ).format(
            size=limits.FRONTMATTER_BYTES // limits.KB, depth=limits.FRONTMATTER_DEPTH, nodes=limits.FRONTMATTER_NODES
        )
        return _NO_FIELDS, (Slip("frontmatter-too-large", 0, start, message),)
    return (fields, ()) if fields.kind is Kind.MAP else salvage(text, start, end, fields.start)


def _unopened(text: str) -> Frontmatter:
    first_line, _break, _rest = text[:_LATE_WITHIN].partition("\n")
    start = 0 if FIELD_LINE.match(first_line) else len(first_line) + 1
    field = FIELD_LINE.match(text, start)
    if not field or (field[1] or field[3]) not in ("name", "description"):
        return Frontmatter()
    message = _("The fields at the top are not read, because the first line is not exactly three hyphens: ---")
    return _guess(text, start, Slip("frontmatter-unopened", 0, len(first_line), message))


def _guess(text: str, start: int, slip: Slip) -> Frontmatter:
    """With a fence missing, the fields most likely end at the first blank line."""
    stop = re.compile(r"^[-— \t]*$", re.MULTILINE).search(text, start)
    end = stop.start() if stop else len(text)
    fields, _slips = read_fields(text, start, end) if start < end < len(text) else (_NO_FIELDS, ())
    return Frontmatter(fields, (slip,), slip.start, start, end, end)
