"""Frontmatter that YAML cannot read: which slip it was, and what the author meant by the rest.

Each top-level field is read on its own, so that one slip does not hide the other fields or the other slips.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from skill_studio.app.i18n import _
from skill_studio.skill import yaml_tree
from skill_studio.skill.edits import line_end, line_start
from skill_studio.skill.yaml_tree import Entry, Kind, Node, TooComplex, Unreadable

FIELD_LINE = re.compile(r"^(?:([\w.-]+)[ \t]*(:)(?!//)|([A-Za-z][\w.-]*)[ \t]*(：))", re.MULTILINE)
_COLON = re.compile(r":(?=\s|\Z)")
_UNINDENTED_LINE = re.compile(r"\n(?!- )([^\s#].*)")
_TAB_INDENT = re.compile(r"\n *(\t.*)")
_MOST_SLIPS = 10


@dataclass(frozen=True)
class Slip:
    rule: str
    start: int
    end: int
    message: str
    key: str = ""  # the field that it is in


def salvage(text: str, start: int, end: int, stopped_at: int) -> tuple[Node, tuple[Slip, ...]]:
    """The fields as the author meant them, and at least one slip."""
    fields = list(FIELD_LINE.finditer(text, start, end))
    entries: list[Entry] = []
    slips: list[Slip] = []
    bounds = [field.start() for field in fields] + [end]
    for field, (field_start, field_end) in zip(fields, pairwise(bounds), strict=True):
        try:
            node = yaml_tree.parse(text, field_start, field_end)
        except Unreadable as error:
            offset = error.offset
        except TooComplex:
            offset = field_start
        else:
            if node.kind is Kind.MAP:
                entries += node.entries
                continue
            offset = field_start
        entry = _as_typed(text, field, field_end)
        entries.append(entry)
        slips.append(_name_slip(text, field, entry, min(offset, entry.value.end)))
    root = Node(Kind.MAP, start, end, entries=tuple(entries))
    return root, tuple(slips[:_MOST_SLIPS]) or (_unreadable_line(text, max(start, min(stopped_at, end - 1)), ""),)


def _as_typed(text: str, field: re.Match[str], end: int) -> Entry:
    name = field[1] or field[3]
    lines = text[field.end() : end].split("\n")
    while len(lines) > 1 and lines[-1].lstrip()[:1] in ("", "#"):
        lines.pop()
    raw = "\n".join(lines).rstrip()
    value_start = field.end() + len(raw) - len(raw.lstrip())
    value = Node(Kind.TEXT, value_start, field.end() + len(raw), " ".join(raw.split()))
    return Entry(Node(Kind.TEXT, field.start(), field.start() + len(name), name), value)


def _name_slip(text: str, field: re.Match[str], entry: Entry, stopped_at: int) -> Slip:
    key, start, end = entry.key.text, entry.value.start, entry.value.end
    first = text[start:end][:1]
    on_key_line = start <= line_end(text, field.start())

    def slip(rule: str, span: tuple[int, int], message: str) -> Slip:
        return Slip(rule, *span, message.format(key=key, sign=first), key)

    if field[4]:
        message = _("The colon after “{key}” is the Chinese full-width one. Type an English colon and a space instead.")
        return slip("full-width-colon", field.span(), message)
    if start == field.end() and first:
        return slip(
            "no-space-after-colon", field.span(), _("Add a space after “{key}:”, or it is not read as a field.")
        )
    if not text[stopped_at].isprintable() and not text[stopped_at].isspace():
        message = _("“{key}” holds an invisible control character. Delete it, or type the line again.")
        return slip("control-character", (stopped_at, stopped_at + 1), message)
    if (tab := _TAB_INDENT.search(text, field.end(), end)) and tab.start() <= stopped_at:
        return slip("tab-indent", tab.span(1), _("This line of “{key}” is indented with a tab. Use spaces instead."))
    if first in ('"', "'"):
        message = _(
            "The quotation marks in “{key}” do not pair up. Put one at each end, and none of that kind between."
        )
        return slip("unpaired-quote", (start, end), message)
    if wrapped := _UNINDENTED_LINE.search(text, field.end(), end):
        message = _("This line continues “{key}” but is not indented. Start it with two spaces.")
        return slip("unindented-line", wrapped.span(1), message)
    if on_key_line and first in ("|", ">") and " " in text[start : line_end(text, start)].strip():
        message = _("The text of “{key}” must begin on the line below the {sign} sign, indented by two spaces.")
        return slip("special-first-character", (start, end), message)
    if on_key_line and first and first in "[]{}@`*&!%,-?":
        message = _("“{key}” starts with {sign}, which has a special meaning here. Put the text in quotation marks.")
        return slip("special-first-character", (start, end), message)
    if first not in ("|", ">") and _is_prose_colon(text, field.end(), stopped_at):
        message = _("A colon inside “{key}” is read as the start of another field. Put the text in quotation marks.")
        return slip("unquoted-colon", (stopped_at, stopped_at + 1), message)
    return _unreadable_line(text, stopped_at, key)


def _is_prose_colon(text: str, value_start: int, offset: int) -> bool:
    """Whether reading stopped at a colon within a sentence, and not at a nested field that is indented wrongly."""
    if not _COLON.match(text, offset):
        return False
    start = line_start(text, offset)
    return start < value_start or " " in text[start:offset].strip() or bool(text[value_start:start].partition("\n")[0])


def _unreadable_line(text: str, offset: int, key: str) -> Slip:
    message = _(
        "This line cannot be read as a field. Write “name: value”, and indent lines that belong together alike."
    )
    return Slip("invalid-yaml", line_start(text, offset), line_end(text, offset), message, key)
