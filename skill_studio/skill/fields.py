"""Fields as a person sees and types them, with no YAML in sight. The form and `set` both go through here."""

import re
from collections.abc import Sequence
from enum import StrEnum

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.skill.editing import Value, set_value
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter
from skill_studio.skill.spelling import Bare
from skill_studio.skill.yaml_tree import Kind, Node

# Only spellings that read back as typed: 010 and 1.10 do not.
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}|-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,6}[1-9]")
_TRUE = ("true", "yes", "on", "1")
_FALSE = ("false", "no", "off", "0")


class Shape(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    FLAG = "flag"
    WORDS = "words"  # several items, in one string unless the file has a list
    LIST = "list"  # several items that must be a list
    MAP = "map"


def shape_of(node: Node | None) -> Shape:
    """The shape to edit a value in when no agent says what it should be."""
    shapes = {Kind.NUMBER: Shape.NUMBER, Kind.BOOL: Shape.FLAG, Kind.LIST: Shape.LIST, Kind.MAP: Shape.MAP}
    if node and any(not item.is_scalar for item in node.items):
        return Shape.MAP
    return shapes.get(node.kind, Shape.TEXT) if node else Shape.TEXT


def shown_text(text: str, node: Node | None) -> str:
    """A value as the form shows it. Where text was meant but YAML saw a list, that is its spelling."""
    if node is None or node.kind is Kind.NULL:
        return ""
    if not node.is_scalar:
        return text[node.start : node.end]
    return node.text.removesuffix("\n") if node.style in ("|", ">") else node.text


def shown_items(node: Node | None) -> tuple[str, ...]:
    if node is None or node.kind is Kind.NULL:
        return ()
    return split_items(node.text) if node.is_scalar else tuple(item.text for item in node.items)


def is_true(text: str) -> bool:
    return text.lower() in _TRUE


def split_items(text: str) -> tuple[str, ...]:
    """Split at commas and spaces, except inside brackets, as in `Bash(git add *)` or `*.{js,ts}`."""
    items, depth = [""], 0
    for character in text:
        depth = max(0, depth + (character in "({") - (character in ")}"))
        if depth == 0 and (character in ",，、" or character.isspace()):
            items.append("")
        else:
            items[-1] += character
    return tuple(filter(None, items))


def version_path(frontmatter: Frontmatter, top_level: bool) -> tuple[str, ...]:
    """Where the version is. For a skill with none, `top_level` says where it goes."""
    for path in (("version",), ("metadata", "version")):
        if frontmatter.fields.get(*path):
            return path
    return ("version",) if top_level else ("metadata", "version")


def set_field(text: str, path: Sequence[str], shape: Shape, typed: str | tuple[str, ...]) -> str:
    """`text` with a field set to what was typed. Emptying a field removes it, unless it is required."""
    old = read_frontmatter(text).fields.get(*path)
    if shape in (Shape.WORDS, Shape.LIST):
        items = split_items(typed) if isinstance(typed, str) else typed
        return text if old and items == shown_items(old) else set_value(text, path, items_value(old, shape, items))
    assert isinstance(typed, str)
    if old and old.style in ("|", ">") and typed == shown_text(text, old):
        return text
    if not typed and shape is not Shape.MAP and tuple(path) not in (("name",), ("description",)):
        return set_value(text, path, None)
    return set_value(text, path, _scalar_value(path, shape, typed))


def _scalar_value(path: Sequence[str], shape: Shape, typed: str) -> str:
    if shape is Shape.MAP:
        message = _("“{key}” holds other fields. Name one of them, as in {key}.author, or edit it in the text.")
        raise StudioError(message.format(key=".".join(path)))
    if shape is Shape.FLAG:
        if typed.lower() not in _TRUE + _FALSE:
            raise StudioError(_("“{key}” must be true or false.").format(key=".".join(path)))
        return Bare("true" if is_true(typed) else "false")
    return Bare(typed) if shape is Shape.NUMBER and _NUMBER.fullmatch(typed) else typed


def items_value(old: Node | None, shape: Shape, items: tuple[str, ...]) -> Value:
    if not items:
        return None
    if shape is Shape.LIST or (old and old.kind is Kind.LIST):
        return items
    old_items = shown_items(old)
    if old and len(old_items) > 1:
        first_end = old.text.index(old_items[0]) + len(old_items[0])
        separator = old.text[first_end : old.text.index(old_items[1], first_end)]
    else:
        separator = " "
    return separator.join(items)
