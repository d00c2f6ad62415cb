"""The block of fields between the two `---` lines at the top of a SKILL.md."""

import re
from dataclasses import dataclass

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.skill import yaml_tree
from skill_studio.skill.edits import Edit, line_end
from skill_studio.skill.slips import FIELD_LINE, USUAL_KEYS, Slip, field_key, salvage
from skill_studio.skill.yaml_tree import Kind, Node, TooComplex, Unreadable

_USUAL = "|".join(USUAL_KEYS)
_FENCE = re.compile(r"^---[ \t]*$", re.MULTILINE)
# A fence lower down is taken for misplaced frontmatter only if one of the required fields follows it.
_LATE_FENCE = re.compile(rf"^[ \t\ufeff]*---[ \t]*$(?=\n+(?:#.*\n+)*[ \t]*(?:{_USUAL})[ \t]*[:：])", re.MULTILINE)
_MISTYPED_FENCE = re.compile(r"[ \t]*(?:[-—–－_~=+]{2,}|\.\.\.)[ \t]*")
_USUAL_FIELD = re.compile(rf"^(?:{_USUAL})[ \t]*[:：]", re.MULTILINE)
_LATE_WITHIN = 2_000
_GUESSED_WITHIN = 70_000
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
    if closing:
        end = closing.start()
        fields, slips = read_fields(text, start, end)
        if not (slips and _runs_into_body(text, start, end)):
            return Frontmatter(fields, slips, fence.start(), start, end, min(closing.end() + 1, len(text)))
    fields, end = _guess(text, start)
    stop = text[end : line_end(text, end)]
    lead = "" if text[:end].endswith("\n") else "\n"
    mistyped = _MISTYPED_FENCE.fullmatch(stop)
    repair = Edit(end, end + len(stop), "---") if mistyped else Edit(end, end, f"{lead}---\n")
    message = _("The fields at the top are never closed. Add a line with only --- after the last one.")
    # Prose straight after the fields may be the description's next line, or the first of the instructions.
    is_clear = not stop.strip() or bool(mistyped) or stop.startswith(("#", "```"))
    is_sure = is_clear and bool(fields.get("name") and fields.get("description"))
    slip = Slip(
        "frontmatter-unclosed", *fence.span(), message, repair=repair if fields.entries else None, is_sure=is_sure
    )
    return Frontmatter(fields, (slip,), fence.start(), start, end, end)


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
    # `description：Use when: asked` is valid YAML, with everything up to the second colon for a key.
    is_sound = fields.kind is Kind.MAP and not any(_USUAL_FIELD.match(entry.key.text) for entry in fields.entries)
    return (fields, ()) if is_sound else salvage(text, start, end, fields.start)


def _unopened(text: str) -> Frontmatter:
    first_line, _break, _rest = text[:_LATE_WITHIN].partition("\n")
    if joined := re.match(r"--- *(?=(?:name|description):)", first_line):
        message = _("The --- must stand on a line of its own, or the fields are not read.")
        fields, end = _guess(text, joined.end())
        slip = Slip("frontmatter-unopened", 0, len(first_line), message, repair=Edit(3, joined.end(), "\n"))
        return Frontmatter(fields, (slip,), 0, joined.end(), end, end)
    start = 0 if FIELD_LINE.match(first_line) else len(first_line) + 1
    field = FIELD_LINE.match(text, start)
    if not field or field_key(field) not in ("name", "description"):
        return Frontmatter()
    message = _("The fields at the top are not read, because the first line is not exactly --- (three hyphens).")
    mistyped = start and _MISTYPED_FENCE.fullmatch(first_line)
    repair = Edit(0, len(first_line), "---") if mistyped else Edit(start, start, "---\n")
    slip = Slip("frontmatter-unopened", 0, len(first_line), message, repair=repair, is_sure=bool(mistyped or not start))
    fields, end = _guess(text, start)
    return Frontmatter(fields, (slip,), 0, start, end, end)


def _guess(text: str, start: int) -> tuple[Node, int]:
    """With a fence missing: the fields, and where they most likely end."""
    end = _end_of_fields(text, start, min(len(text), start + _GUESSED_WITHIN))
    return read_fields(text, start, end)[0] if start < end else _NO_FIELDS, end


def _end_of_fields(text: str, start: int, stop: int) -> int:
    """After the last line that is a field, or part of one. Past a blank line or a heading that takes more proof."""
    end, position, after_gap = start, start, False
    while position < stop:
        line = text[position : line_end(text, position)]
        if not line.strip() or line.startswith("#"):
            after_gap = after_gap or not line.strip() or line.startswith("# ")
        elif _MISTYPED_FENCE.fullmatch(line):
            break
        elif (
            _USUAL_FIELD.match(line)
            or (line[0] in " \t" and "\n#" not in text[end - 1 : position])
            or (not after_gap and (FIELD_LINE.match(line + "\n") or line.startswith("- ")))
        ):
            end, after_gap = min(len(text), position + len(line) + 1), False
        else:
            break
        position += len(line) + 1
    return end


def _runs_into_body(text: str, start: int, end: int) -> bool:
    """Whether the line taken for the closing fence is really a rule further down, with instructions before it."""
    stop = _end_of_fields(text, start, min(end, start + _GUESSED_WITHIN))
    rest = text[stop:end]
    if not rest.strip() or not _USUAL_FIELD.search(text, start, stop):
        return False
    if _MISTYPED_FENCE.fullmatch(rest.partition("\n")[0]):
        return True
    is_set_apart = rest.startswith(("\n", "#")) and (rest.endswith("\n\n") or re.search(r"^#+ ", rest, re.MULTILINE))
    return bool(is_set_apart) and not _USUAL_FIELD.search(rest)
