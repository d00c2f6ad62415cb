"""Ways to write a piece of text in YAML. The caller reads each back, and takes the first that survives."""

import re
from collections.abc import Iterator

from skill_studio.skill.yaml_tree import Kind, Node, plain_kind

# Characters that YAML forbids or takes for a line break, or that a text editor would lose or hide.
_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufdd0\ufdd1\ufeff\ufffe\uffff"
_HAS_UNSAFE = re.compile(f"[{_UNSAFE}]")
_TO_ESCAPE = re.compile(f'[{_UNSAFE}\t\n"\\\\]')
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}
# Text to PyYAML, but a number or a boolean to YAML 1.2 or to other 1.1 readers.
_AMBIGUOUS = re.compile(r"[yYnN=]|<<|[-+]?(?:0[box][\da-fA-F_]+|[\d_]*\.?[\d_]*(?:[eE][-+]?\d+)?)")
_SPECIAL_FIRST = "-?:,[]{}#&*!|>'\"%@`"
_WRAP_POINT = re.compile(r"(?<=[^\s\\]) (?=[^\s#])")
_LEAST_WIDTH = 60


class Bare(str):
    """A number or a boolean: written as it is, with no quotation marks."""

    __slots__ = ()


def one_line_spellings(value: str, style: str = "") -> Iterator[str]:
    if isinstance(value, Bare):
        yield value
        return
    if not _HAS_UNSAFE.search(value) and "\n" not in value and "\t" not in value:
        if style == "'":
            yield "'" + value.replace("'", "''") + "'"
        elif style != '"' and _can_be_plain(value):
            yield value
    yield '"' + _TO_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), value) + '"'


def quoted_in_place(source: str) -> str:
    """Text that was typed without quotation marks, now inside them. Its lines stay as they were wrapped."""
    if '"' in source and "'" not in source:
        return f"'{source}'"
    return '"' + source.replace("\\", "\\\\").replace('"', '\\"') + '"'


def respellings(value: str, old: Node, source: str, key_indent: int) -> Iterator[str]:
    """Spellings to put in place of `source`, the text of `old`: in its style and wrapped like it, if possible."""
    header, *lines = source.split("\n")
    content = [line for line in lines if line.strip()]
    indent = " " * (min(len(line) - len(line.lstrip(" ")) for line in content) if content else key_indent + 2)
    width = max(_LEAST_WIDTH, *(len(line.strip()) for line in [header, *content]))
    if old.style not in ("|", ">"):
        for spelling in one_line_spellings(value, old.style):
            if content:
                yield f"\n{indent}".join(_wrap(spelling, width))
            yield spelling
        return
    comment = found[0] if (found := re.search(r"[ \t]+#.*", header)) else ""
    if value and not isinstance(value, Bare) and not _HAS_UNSAFE.search(value):
        sign = old.style + ("" if value.endswith("\n") else "-")
        new_lines = value.removesuffix("\n").split("\n")
        if old.style == ">":
            new_lines = _fold(new_lines, width if len(content) > 1 else len(value))
        yield sign + comment + "".join(f"\n{indent}{line}" if line else "\n" for line in new_lines)
    for spelling in one_line_spellings(value, '"'):
        yield spelling + comment


def _can_be_plain(value: str) -> bool:
    return (
        value == value.strip()
        and value[:1] not in _SPECIAL_FIRST
        and not re.search(r":\s|:$|\s#", value)
        and plain_kind(value) is Kind.TEXT
        and not (len(value) < 100 and _AMBIGUOUS.fullmatch(value))
    )


def _wrap(text: str, width: int) -> list[str]:
    """Break only at single spaces, which is what YAML turns a line break back into."""
    first, *words = _WRAP_POINT.split(text)
    lines = [first]
    for word in words:
        if len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def _fold(paragraphs: list[str], width: int) -> list[str]:
    """In a `>` block a line break is written as a blank line."""
    lines = _wrap(paragraphs[0], width)
    for paragraph in paragraphs[1:]:
        lines += ["", *_wrap(paragraph, width)] if paragraph else [""]
    return lines
