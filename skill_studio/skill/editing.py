"""Changing one frontmatter value and no other character.

Every change is proposed as a range edit and proved before it is returned: the result is parsed again, and must hold
the new value and all the old ones.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.skill.edits import Edit, line_end, line_number, line_start
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter
from skill_studio.skill.spelling import Bare, one_line_spellings, respellings
from skill_studio.skill.yaml_tree import Entry, Kind, Node, plain_kind

Value = str | tuple[str, ...] | None  # text, a list of texts, or no such key
_Content = tuple[Kind, str] | list["_Content"] | dict[str, "_Content"]

_ANCHOR = re.compile(r"&\S+\s+")
_COMMENT = re.compile(r"[ \t]+#.*")
_NEXT_COMMA = re.compile(r"\s*,[ \t]*")


def set_value(text: str, path: Sequence[str], value: Value) -> str:
    """`text` with the value at a path of keys set, added, or for None removed."""
    frontmatter = read_frontmatter(text)
    if frontmatter.slips:
        slip = frontmatter.slips[0]
        message = _("Nothing was changed, because line {line} must be mended first. {problem}")
        raise StudioError(message.format(line=line_number(text, slip.start), problem=slip.message))
    if re.search("[\ud800-\udfff]", "".join([*path, *(value or ())])):
        raise StudioError(
            _("Nothing was changed, because the value is not valid text in this terminal's encoding. Use UTF-8.")
        )
    if frontmatter.opening is None:
        return text if value is None else set_value(f"---\n---\n{text}", path, value)
    before = _content(frontmatter.fields)
    if _with_value(before, path, value) == before:
        return text
    old = frontmatter.fields.get(*path)
    if isinstance(value, tuple) and value and old and old.items:
        # One item at a time, so that the others keep their spelling and their comments.
        items = tuple(item.text for item in old.items)
        while (items := _list_step(items, value)) != value:
            text = _proved(text, path, items)
    return _proved(text, path, value)


def _proved(text: str, path: Sequence[str], value: Value) -> str:
    frontmatter = read_frontmatter(text)
    wanted = _with_value(_content(frontmatter.fields), path, value)
    reason = _("It cannot be set without changing other fields. Edit it in the text instead.")
    for edit in _proposals(text, frontmatter, path, value):
        changed = edit.apply(text)
        result = read_frontmatter(changed)
        same_body = changed[result.body_start :] == text[frontmatter.body_start :]
        if not result.slips and same_body and _content(result.fields) == wanted:
            return changed
        if result.slips and result.slips[0].rule == "frontmatter-too-large":
            reason = result.slips[0].message
    raise StudioError(_("“{key}” was not changed. {reason}").format(key=".".join(path), reason=reason))


def _content(node: Node) -> _Content:
    if node.kind is Kind.MAP:
        return {entry.key.text: _content(entry.value) for entry in node.entries}
    if node.kind is Kind.LIST:
        return [_content(item) for item in node.items]
    return node.kind, node.text


def _with_value(content: _Content | None, path: Sequence[str], value: Value) -> _Content | None:
    """What the fields must read as afterwards. A nested map goes with its last key."""
    if not path:
        if isinstance(value, str):
            return plain_kind(value) if isinstance(value, Bare) else Kind.TEXT, str(value)
        return None if value is None else [(Kind.TEXT, item) for item in value]
    if value is None and not (isinstance(content, dict) and path[0] in content):
        return content
    fields = dict(content) if isinstance(content, dict) else {}
    inner = _with_value(fields.get(path[0]), path[1:], value)
    if inner is None or (inner == {} and inner != fields.get(path[0])):
        del fields[path[0]]
    else:
        fields[path[0]] = inner
    return fields


def _list_step(items: tuple[str, ...], wanted: tuple[str, ...]) -> tuple[str, ...]:
    """The list one removal or one addition nearer to `wanted`."""
    if items == wanted[: len(items)]:
        return wanted[: len(items) + 1]
    if len(items) == 1:
        return wanted[:1]
    surplus = next(index for index, item in enumerate(items) if (item,) != wanted[index : index + 1])
    return items[:surplus] + items[surplus + 1 :]


def _proposals(text: str, frontmatter: Frontmatter, path: Sequence[str], value: Value) -> Iterator[Edit]:
    parent = frontmatter.fields
    while (entry := parent.entry(path[0])) and len(path) > 1 and entry.value.kind is Kind.MAP:
        if value is None and len(entry.value.entries) == 1:
            break
        parent, path = entry.value, path[1:]
    if entry is None:
        if value is not None:
            yield from _additions(text, frontmatter, parent, path, value)
    elif value is None:
        yield _removal(text, parent, entry.key.start, entry.value.end)
    elif len(path) == 1 or entry.value.kind is Kind.NULL:
        yield from _replacements(text, parent, entry, path[1:], value)


def _replacements(
    text: str, parent: Node, entry: Entry, path: Sequence[str], value: str | tuple[str, ...]
) -> Iterator[Edit]:
    old, indent = entry.value, _column(text, entry.key.start)
    if not path and isinstance(value, str) and old.is_scalar and old.end > old.start:
        start = anchor.end() if (anchor := _ANCHOR.match(text, old.start, old.end)) else old.start
        if not old.style and " " in value and value[-1] not in ".!?。！？" and text.startswith(" # ", old.end):
            # Unquoted, the comment would look like the rest of the sentence.
            old = replace(old, style='"')
        for spelling in respellings(value, old, text[start : old.end], indent):
            yield Edit(start, old.end, spelling)
        return
    if not path and isinstance(value, tuple) and old.items and old.style != "alias":
        yield from _item_edits(text, old, value)
    after_colon = text.find(":", entry.key.end) + 1
    end = max(old.end, after_colon)
    comment = found[0] if (found := _COMMENT.match(text, end)) else ""
    flow = "flow" in (parent.style, old.style)
    for spelling in _value_spellings(path, value, None if flow else indent):
        first, newline, rest = spelling.partition("\n")
        yield Edit(after_colon, end + len(comment), first + comment + newline + rest)


def _item_edits(text: str, old: Node, wanted: tuple[str, ...]) -> Iterator[Edit]:
    items, last = tuple(item.text for item in old.items), old.items[-1]
    if wanted[:-1] == items:
        for spelling in one_line_spellings(wanted[-1], last.style):
            if old.style == "flow":
                yield Edit(last.end, last.end, f", {spelling}")
            else:
                dash = text[line_start(text, last.start) : last.start]
                yield Edit(line_end(text, last.end), line_end(text, last.end), f"\n{dash}{spelling}")
    for index, item in enumerate(old.items):
        if wanted == items[:index] + items[index + 1 :]:
            yield _removal(text, old, item.start, item.end)
    if len(items) == len(wanted) == 1:
        yield from (Edit(last.start, last.end, spelling) for spelling in one_line_spellings(wanted[0], last.style))


def _additions(
    text: str, frontmatter: Frontmatter, parent: Node, path: Sequence[str], value: str | tuple[str, ...]
) -> Iterator[Edit]:
    entries = parent.entries
    if parent.style == "flow":
        at = entries[-1].value.end if entries else parent.end - 1
        yield from (Edit(at, at, f", {field}" if entries else field) for field in _field_spellings(path, value, None))
        return
    # Readers expect the name first and the description next.
    previous = entries[-1] if entries else None
    if parent is frontmatter.fields and path[0] in ("name", "description"):
        previous = parent.entry("name")
    if previous:
        at = line_end(text, previous.value.end) + 1
    else:
        at = line_start(text, entries[0].key.start) if entries else frontmatter.end
    indent = _column(text, entries[0].key.start) if entries else 0
    yield from (Edit(at, at, f"{' ' * indent}{field}\n") for field in _field_spellings(path, value, indent))


def _field_spellings(path: Sequence[str], value: str | tuple[str, ...], indent: int | None) -> Iterator[str]:
    for key in one_line_spellings(path[0]):
        yield from (f"{key}:{spelling}" for spelling in _value_spellings(path[1:], value, indent))


def _value_spellings(path: Sequence[str], value: str | tuple[str, ...], indent: int | None) -> Iterator[str]:
    """What follows a key's colon. With no indent, it stands inside brackets."""
    if path and indent is None:
        yield from (f" {{{field}}}" for field in _field_spellings(path, value, None))
    elif path and indent is not None:
        yield from (f"\n{' ' * (indent + 2)}{field}" for field in _field_spellings(path, value, indent + 2))
    elif isinstance(value, str):
        yield from (f" {spelling}" for spelling in one_line_spellings(value))
    else:
        for style in ("", '"'):
            items = [next(one_line_spellings(item, style)) for item in value]
            if indent is None or not items:
                yield f" [{', '.join(items)}]"
            else:
                yield "".join(f"\n{' ' * (indent + 2)}- {item}" for item in items)


def _removal(text: str, parent: Node, start: int, end: int) -> Edit:
    if parent.style == "flow":
        if comma := _NEXT_COMMA.match(text, end):
            return Edit(start, comma.end(), "")
        before = text[:start].rstrip(" \t")
        return Edit(len(before) - 1 if before.endswith(",") else start, end, "")
    first, last = line_start(text, start), line_end(text, end)
    lead = text[first:start]
    indent = " " * (len(lead) - len(lead.lstrip(" ")))
    return Edit(
        first, last + 1, "".join(f"{indent}{comment}\n" for comment in _comments(text, parent, start, end, last))
    )


def _comments(text: str, parent: Node, start: int, end: int, stop: int) -> list[str]:
    """The comments between `start` and `stop`: whatever follows a # that is outside every scalar."""
    gaps, position = [], start
    for scalar in _scalars(parent):
        if start <= scalar.start < end:
            gaps.append(text[position : scalar.start])
            position = max(position, scalar.end)
    return re.findall("#.*", "\n".join([*gaps, text[position:stop]]))


def _scalars(node: Node) -> Iterator[Node]:
    if node.is_scalar or node.style == "alias":
        yield node
        return
    for child in [*node.items, *(part for entry in node.entries for part in (entry.key, entry.value))]:
        yield from _scalars(child)


def _column(text: str, offset: int) -> int:
    return offset - line_start(text, offset)
