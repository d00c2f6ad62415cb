"""Which stretches of a file are headings, keywords, strings and so on. The theme gives each role its colour."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

from skill_studio.app import limits
from skill_studio.skill.edits import line_end, line_start
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.skill.markdown import parts_of
from skill_studio.skill.names import is_markdown

Span = tuple[int, int, str]  # start, end, role

_PART_ROLES = {"Heading": "heading", "Strong": "strong", "Emphasis": "emphasis", "Code": "code"}
_PART_ROLES |= {"Link": "link", "Image": "link"}
_TOKEN_ROLES = (
    (Token.Comment, "comment"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.String, "string"),
    (Token.Generic.Inserted, "string"),
    (Token.Number, "number"),
    (Token.Generic.Deleted, "number"),
    (Token.Name.Tag, "key"),
    (Token.Name.Function, "key"),
    (Token.Name.Class, "key"),
    (Token.Name.Builtin, "code"),
    (Token.Name.Variable, "code"),
    (Token.Name.Decorator, "code"),
)
_MARKER = re.compile(r"[-+*]|\d+[.)]")
_FENCE = re.compile(r"```|~~~")


def colour_lines(name: str, text: str) -> dict[int, list[Span]]:
    """The spans of each line (counted from 0), as columns. Later spans lie on top of earlier ones."""
    text = text[: limits.COLOURED_CHARACTERS]
    spans = _markdown_spans(text) if is_markdown(name) else _code_spans(_file_lexer(name), text)
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    lines: dict[int, list[Span]] = {}
    for start, end, role in spans:
        number = bisect_right(starts, start) - 1
        while starts[number] < end:
            first, last = starts[number], starts[number + 1] - 1
            lines.setdefault(number, []).append((max(start, first) - first, min(end, last) - first, role))
            number += 1
    return lines


def _markdown_spans(text: str) -> Iterator[Span]:
    frontmatter = read_frontmatter(text)
    if frontmatter.opening is not None:
        yield frontmatter.opening, frontmatter.start, "comment"
        yield from _shifted(_code_spans(_lexer("yaml"), text[frontmatter.start : frontmatter.end]), frontmatter.start)
        yield frontmatter.end, frontmatter.body_start, "comment"
    yield from _shifted(_body_spans(text[frontmatter.body_start :]), frontmatter.body_start)


@lru_cache(maxsize=1)
def _body_spans(body: str) -> tuple[Span, ...]:
    spans: list[Span] = []
    for kind, start, end, detail in parts_of(body):
        if role := _PART_ROLES.get(kind):
            spans.append((start, end, role))
        elif kind == "Item" and (marker := _MARKER.search(body, start, end)):
            spans.append((*marker.span(), "marker"))
        elif kind == "CodeBlock" and _FENCE.match(body, start):
            code_start, last_line = min(line_end(body, start) + 1, end), line_start(body, end - 1)
            code_end = last_line if last_line >= code_start and _FENCE.search(body, last_line, end) else end
            spans += [(start, code_start, "comment"), (code_end, end, "comment")]
            language = re.split(r"[\s,{]", detail)[0].lower()
            spans += _shifted(_block_spans(language, body[code_start:code_end]), code_start)
    return tuple(spans)


@lru_cache(maxsize=1024)
def _block_spans(language: str, code: str) -> tuple[Span, ...]:
    return tuple(_code_spans(_lexer(language), code))


def _code_spans(lexer: Lexer | None, code: str) -> Iterator[Span]:
    for start, token, value in lexer.get_tokens_unprocessed(code + "\n") if lexer else ():
        if (role := _role(token)) and start < len(code):
            yield start, min(start + len(value), len(code)), role


def _shifted(spans: Iterator[Span] | tuple[Span, ...], offset: int) -> list[Span]:
    return [(start + offset, end + offset, role) for start, end, role in spans]


@cache
def _role(token: _TokenType) -> str | None:
    return next((role for family, role in _TOKEN_ROLES if token[: len(family)] == family), None)


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language)
    except ClassNotFound:
        return None


@lru_cache(maxsize=64)
def _file_lexer(name: str) -> Lexer | None:
    try:
        return get_lexer_for_filename(name.lower())
    except ClassNotFound:
        return None
