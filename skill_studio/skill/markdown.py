"""The parts of a Markdown text and where they stand, shared by references, colours and the preview."""

from functools import lru_cache
from typing import Any, NamedTuple

import pyromark

OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_PARSER = pyromark.Markdown(options=OPTIONS)
_PLAIN_PARTS = frozenset({"Strong", "Emphasis", "Item", "HtmlBlock"})


class Part(NamedTuple):
    kind: str  # Heading, Strong, Emphasis, Item, Link, Image, Code, CodeBlock, HtmlBlock or InlineHtml
    start: int
    end: int
    detail: str = ""  # a link's address, a fenced block's info string, a heading's H1 to H6


@lru_cache(maxsize=4)
def parts_of(markdown: str) -> tuple[Part, ...]:
    """The parts in the order in which they start."""
    found: list[tuple[str, int, int, str]] = []
    events: Any = _PARSER.events_with_range(markdown)
    for event, span in events:
        if type(event) is not dict or "Text" in event or "End" in event:
            continue
        ((kind, content),) = event.items()
        detail = ""
        if kind == "Start" and type(content) is dict:
            ((kind, content),) = content.items()
            if kind in ("Link", "Image"):
                detail = content["dest_url"] if content["link_type"] != "Email" else "mailto:" + content["dest_url"]
            elif kind == "CodeBlock":
                detail = content["Fenced"] if type(content) is dict else ""
            elif kind == "Heading":
                detail = content["level"]
            else:
                continue
        elif kind == "Start" and content in _PLAIN_PARTS:
            kind = content
        elif kind not in ("Code", "InlineHtml"):
            continue
        found.append((kind, span["start"], span["end"], detail))
    if markdown.isascii():
        return tuple(map(Part._make, found))
    offsets = _character_offsets(markdown, {offset for part in found for offset in part[1:3]})
    return tuple(Part(kind, offsets[start], offsets[end], detail) for kind, start, end, detail in found)


def _character_offsets(text: str, byte_offsets: set[int]) -> dict[int, int]:
    """The parser counts UTF-8 bytes."""
    data, offsets, previous, characters = text.encode(), {}, 0, 0
    for offset in sorted(byte_offsets):
        characters += len(data[previous:offset].decode())
        offsets[offset], previous = characters, offset
    return offsets
