"""YAML as a tree of nodes that know where they stand in the text.

The tree is built from the parser's events. No value is ever constructed, so `1.10` and `no` keep their spelling,
an alias has its own position, and deep or self-multiplying input is stopped before it costs anything.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import yaml

from skill_studio.app import limits
from skill_studio.skill.edits import line_end


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    BOOL = auto()
    DATE = auto()
    NULL = auto()
    LIST = auto()
    MAP = auto()


@dataclass(frozen=True, slots=True)
class Node:
    kind: Kind
    start: int
    end: int
    text: str = ""  # a scalar's content
    style: str = ""  # a scalar's quote or block sign; "flow" for [...] and {...}; "alias" for *name
    items: tuple["Node", ...] = ()
    entries: tuple["Entry", ...] = ()

    @property
    def is_scalar(self) -> bool:
        return self.kind not in (Kind.LIST, Kind.MAP)

    def entry(self, key: str) -> "Entry | None":
        """The entry written in this map under `key`. Of duplicates the last counts."""
        return next((entry for entry in reversed(self.entries) if entry.key.text == key), None)

    def get(self, *path: str) -> "Node | None":
        """The value at a path of keys, looking into merged (`<<`) maps too."""
        if not path:
            return self
        if entry := self.entry(path[0]):
            return entry.value.get(*path[1:])
        if merge := self.entry("<<"):
            return next(filter(None, (source.get(*path) for source in merge.value.items or [merge.value])), None)
        return None


@dataclass(frozen=True, slots=True)
class Entry:
    key: Node
    value: Node


class Unreadable(Exception):
    """The text is not YAML. `offset` is where reading stopped."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class TooComplex(Exception):
    """The text is past the limit on depth or on nodes."""


_RESOLVER = yaml.resolver.Resolver()
_CORE_TAG = "tag:yaml.org,2002:"
_KINDS = {"int": Kind.NUMBER, "float": Kind.NUMBER, "bool": Kind.BOOL, "timestamp": Kind.DATE, "null": Kind.NULL}


def plain_kind(text: str) -> Kind:
    """What YAML 1.1 takes unquoted text for."""
    tag: str = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False))
    return _KINDS.get(tag.removeprefix(_CORE_TAG), Kind.TEXT)


def parse(text: str, start: int, end: int) -> Node:
    """The tree for `text[start:end]`, with positions counted in `text`. No content is an empty map."""
    source = text[start:end]
    if unprintable := yaml.reader.Reader.NON_PRINTABLE.search(source):
        raise Unreadable(start + unprintable.start())
    if source.startswith("\ufeff"):
        raise Unreadable(start)
    try:
        return _Builder(text, start, yaml.parse(source, Loader=yaml.CSafeLoader)).document()
    except yaml.MarkedYAMLError as error:
        # libyaml looks ahead, and may reach its own limit on depth before ours has seen an event.
        if "nesting depth" in (error.problem or ""):
            raise TooComplex from None
        mark = error.problem_mark or error.context_mark
        raise Unreadable(start + (mark.index if mark else 0)) from None


class _Builder:
    def __init__(self, text: str, offset: int, events: Iterator[yaml.Event]) -> None:
        self._text = text
        self._offset = offset
        self._events = events
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # the node, its size and its height
        self._size = 0
        self._deepest = 0

    def document(self) -> Node:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if root:
                    raise Unreadable(self._span(event)[0])
                root = self._node(event, 1)
        return root or Node(Kind.MAP, self._offset, self._offset)

    def _span(self, event: yaml.Event) -> tuple[int, int]:
        assert event.start_mark and event.end_mark
        return self._offset + event.start_mark.index, self._offset + event.end_mark.index

    def _count(self, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if self._size > limits.FRONTMATTER_NODES or depth > limits.FRONTMATTER_DEPTH:
            raise TooComplex

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        start, end = self._span(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(start)
            node, size, height = self._anchors[event.anchor]
            self._count(size, depth + height)
            return replace(node, start=start, end=end, style="alias")
        tag = getattr(event, "tag", None)
        if tag and not tag.startswith(_CORE_TAG):
            raise Unreadable(start)
        size_before, deepest_before, self._deepest = self._size, self._deepest, 0
        self._count(1, depth)
        node = self._scalar(event) if isinstance(event, yaml.ScalarEvent) else self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _scalar(self, event: yaml.ScalarEvent) -> Node:
        start, end = self._span(event)
        style = event.style or ""
        if style in ("|", ">"):
            # The parser counts the blank lines after a block as part of it.
            end = min(end, line_end(self._text, start + len(self._text[start:end].rstrip(" \t\n"))))
        if event.tag:
            kind = _KINDS.get(event.tag.removeprefix(_CORE_TAG), Kind.TEXT)
        else:
            kind = Kind.TEXT if style else plain_kind(event.value)
        return Node(kind, start, end, event.value, style)

    def _collection(self, opening: yaml.NodeEvent, depth: int) -> Node:
        children = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
        start = self._span(opening)[0]
        style = "flow" if getattr(opening, "flow_style", False) else ""
        # A block collection's own end mark lies past the comments that follow it.
        end = self._span(event)[1] if style else children[-1].end
        if isinstance(opening, yaml.SequenceStartEvent):
            return Node(Kind.LIST, start, end, style=style, items=tuple(children))
        return Node(Kind.MAP, start, end, style=style, entries=tuple(map(Entry, children[::2], children[1::2])))
