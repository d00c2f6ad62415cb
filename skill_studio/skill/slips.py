"""Frontmatter that YAML cannot read: which slip it was, how to repair it, and what the author meant by the rest.

Each top-level field is read on its own, so that one slip does not hide the other fields or the other slips.
"""

import json
import re
from dataclasses import dataclass
from itertools import islice, pairwise

from skill_studio.app.i18n import _
from skill_studio.skill import yaml_tree
from skill_studio.skill.edits import Edit, line_end, line_start
from skill_studio.skill.spelling import quoted_in_place
from skill_studio.skill.yaml_tree import Entry, Kind, Node, TooComplex, Unreadable

PROSE_KEYS = ("description", "when_to_use", "whenToUse", "compatibility", "argument-hint", "license")
USUAL_KEYS = (
    *PROSE_KEYS,
    *("name", "metadata", "allowed-tools", "version", "priority", "disable-model-invocation", "user-invocable"),
    *("model", "context", "effort", "hooks", "paths"),
)
_USUAL = "|".join(USUAL_KEYS)
FIELD_LINE = re.compile(
    rf"^(?:([\w.-]+)[ \t]*(:)(?=[ \t\n])|([a-z][\w.-]*|Name|Description|名称|描述)[ \t]*([：:])(?!//|\\)"
    rf"|({_USUAL})[ \t]*(=|；|;))",
    re.MULTILINE,
)
_NO_COLON = re.compile(r"^(name|description)([ \t]+)(?=[^\s:：=])", re.MULTILINE)
INDENTED_FIELD = re.compile(rf"^([ \t]+)({_USUAL}):(?= |$)", re.MULTILINE)
ODD_INDENT = re.compile(r"^ *[\t\u3000\u00a0][ \t\u3000\u00a0]*(?=\S)", re.MULTILINE)
_COLON = re.compile(r":(?=\s|\Z)")
_UNINDENTED_LINE = re.compile(r"(?<=\n)[^\s#].*")
_CLOSING_QUOTES = {'"': '"”“', "'": "'’"}
_NESTED_LINE = re.compile(r"(?m)^(?: +(?:- +)?[\w.-]*\w(?=[:：])| *(?=-))(?P<separator>[:：-] *)(?P<value>.*)")
_VALID_ESCAPE = re.compile(r'\\(?:[n"\\]|u[0-9a-fA-F]{4})')
_MOST_SLIPS = 10
_MOST_NESTED_LINES = 300


@dataclass(frozen=True)
class Slip:
    rule: str
    start: int
    end: int
    message: str
    key: str = ""  # the field that it is in
    repair: Edit | None = None
    is_sure: bool = True  # the repair is the only thing that the author can have meant


def field_key(field: re.Match[str]) -> str:
    return next(group for group in field.groups() if group)


def salvage(text: str, start: int, end: int, stopped_at: int) -> tuple[Node, tuple[Slip, ...]]:
    """The fields as the author meant them, and at least one slip."""
    fields = list(FIELD_LINE.finditer(text, start, end))
    given = set(map(field_key, fields))
    fields += [field for field in _NO_COLON.finditer(text, start, end) if field[1] not in given]
    fields.sort(key=re.Match.start)
    entries: list[Entry] = []
    slips: list[Slip] = []
    bounds = [field.start() for field in fields] + [end]
    if indented := INDENTED_FIELD.search(text, start, bounds[0]):
        slips.append(indented_field(indented))
        entries += _entries(text, indented.end(1), line_end(text, indented.end()))[0]
    for field, (field_start, field_end) in zip(fields, pairwise(bounds), strict=True):
        read, offset = _entries(text, field_start, field_end)
        if read and read[0].key.text == field_key(field):
            entries += read
            continue
        entry, swallowed = _as_typed(text, field, field_end)
        entries += [entry, *swallowed]
        slips.append(_Diagnosis(text, field, entry, field_end, min(offset, entry.value.end, len(text) - 1)).slip())
    root = Node(Kind.MAP, start, end, entries=tuple(entries))
    return root, tuple(slips[:_MOST_SLIPS]) or (_unreadable_line(text, max(start, min(stopped_at, end - 1)), ""),)


def indented_field(line: re.Match[str]) -> Slip:
    """For a match of INDENTED_FIELD."""
    is_sure = line[2] in PROSE_KEYS or len(line.string[line.end() : line_end(line.string, line.end())].split()) <= 3
    message = _("“{key}” is indented, so it is not read as a field of its own. Remove the spaces before it.")
    return Slip("indented-field", *line.span(), message.format(key=line[2]), line[2], Edit(*line.span(1), ""), is_sure)


def swallowed_field(text: str, start: int, end: int) -> re.Match[str] | None:
    """An indented line that is meant as a field. One that the file has elsewhere is a wrapped sentence."""
    lines = INDENTED_FIELD.finditer(text, start, end)
    return next((line for line in lines if not re.search(rf"(?m)^{line[2]}:", text[: end + 4_000])), None)


def nested_slip(text: str, key: str, start: int, end: int) -> Slip | None:
    """The first slip among the fields or items that are nested under `key`."""
    for line in islice(_NESTED_LINE.finditer(text, start, end), _MOST_NESTED_LINES):
        separator, value = line["separator"], line["value"].rstrip()
        span, colon = line.span(), line.start("separator")
        if "：" in separator:
            message = _("This colon is the Chinese full-width one. Type an English colon and a space.")
            return Slip("full-width-colon", *span, message, key, Edit(colon, line.start("value"), ": "))
        if separator in (":", "-") and value and not value.startswith(("/", "-")):
            message = _("Put a space after the {sign}, or the line is not read as meant.").format(sign=separator)
            return Slip("no-space-after-colon", *span, message, key, Edit(colon + 1, colon + 1, " "))
        is_text = value[:1] not in "\"'[{|>" and not (separator.startswith("-") and re.match(r"[\w-]+:(?: |$)", value))
        if is_text and not _entries(f"k: {value}\n", 0, len(value) + 4)[0]:
            has_colon = bool(_COLON.search(value))
            message = _("A sign in this value has a special meaning here. Put the value in quotation marks.")
            if has_colon:
                message = _("A colon in this value is read as the start of another field. Put it in quotation marks.")
            repair = Edit(line.start("value"), line.start("value") + len(value), quoted_in_place(value))
            return Slip("unquoted-colon" if has_colon else "special-first-character", *span, message, key, repair)
    return None


def odd_indent(text: str, first: re.Match[str], end: int) -> Slip:
    """For a match of ODD_INDENT. The repair covers every such line up to `end`."""
    if "\t" in first[0]:
        message = _("This line is indented with a tab, which agents cannot read. Use two spaces instead.")
    else:
        message = _("This line is indented with a full-width or no-break space, which does not count. Use two spaces.")
    widths = str.maketrans({"\t": "  ", "\u3000": "  ", "\u00a0": " "})
    mended = ODD_INDENT.sub(lambda indent: indent[0].translate(widths), text[first.start() : end])
    return Slip("odd-indent", first.start(), line_end(text, first.end()), message, "", Edit(first.start(), end, mended))


def _entries(text: str, start: int, end: int) -> tuple[tuple[Entry, ...], int]:
    """The fields in a stretch; or none, and where reading stopped."""
    try:
        return yaml_tree.parse(text, start, end).entries, start
    except Unreadable as error:
        return (), error.offset
    except TooComplex:
        return (), start


def _as_typed(text: str, field: re.Match[str], end: int) -> tuple[Entry, tuple[Entry, ...]]:
    """The field with its raw text for a value, and any field that an indent has drawn into it."""
    name = field_key(field)
    swallowed: tuple[Entry, ...] = ()
    if text[field.end() : line_end(text, field.end())].strip() and (inner := swallowed_field(text, field.end(), end)):
        swallowed, end = _entries(text, inner.end(1), line_end(text, inner.end()))[0], inner.start()
    lines = text[field.end() : end].split("\n")
    while len(lines) > 1 and lines[-1].lstrip()[:1] in ("", "#"):
        lines.pop()
    # Two spaces before a # mark a comment that was meant.
    raw = re.sub(r"(?<=\S)  +# [^\n]*\Z", "", "\n".join(lines)).rstrip()
    value_start = field.end() + len(raw) - len(raw.lstrip())
    value = Node(Kind.TEXT, value_start, field.end() + len(raw), " ".join(raw.split()))
    return Entry(Node(Kind.TEXT, field.start(), field.start() + len(name), name), value), swallowed


class _Diagnosis:
    def __init__(self, text: str, field: re.Match[str], entry: Entry, field_end: int, stopped_at: int) -> None:
        self._text = text
        self._field = field
        self._field_end = field_end
        self._stopped_at = stopped_at
        self._key = entry.key
        self._start, self._end = entry.value.start, entry.value.end
        self._raw = text[self._start : self._end]
        self._on_key_line = self._start <= line_end(text, field.start()) and bool(self._raw)

    def slip(self) -> Slip:
        found = self._separator() or self._characters() or self._quotes() or self._lines() or self._signs()
        if not found and not self._on_key_line:
            found = nested_slip(self._text, self._key.text, self._field.end(), self._field_end)
        return found or _unreadable_line(self._text, self._stopped_at, self._key.text)

    def _slip(self, rule: str, span: tuple[int, int], message: str, repair: Edit, is_sure: bool = True) -> Slip:
        return Slip(
            rule, *span, message.format(key=self._key.text, sign=self._raw[:1]), self._key.text, repair, is_sure
        )

    def _quoting(self, content: str) -> Edit:
        return Edit(self._start, self._end, quoted_in_place(content))

    def _separator(self) -> Slip | None:
        typed = self._field[0][len(self._key.text) :].strip()
        end = self._start if self._on_key_line else self._field.end()
        repair = Edit(self._key.end, end, ": " if self._on_key_line else ":")
        if self._on_key_line and self._raw[0] not in "\"'[{|>" and _COLON.search(self._raw):
            # Otherwise the repair would only uncover the next slip.
            repair = Edit(self._key.end, self._end, ": " + quoted_in_place(self._raw))
        if typed == "：":
            message = _("The colon after “{key}” is the Chinese full-width one. Type an English colon and a space.")
            return self._slip("full-width-colon", self._field.span(), message, repair)
        if typed != ":":
            message = _("“{key}” needs a colon and a space after it, or it is not read as a field.")
            return self._slip("missing-colon", self._field.span(), message, repair)
        if self._text[self._field.end()] not in " \t\n":
            message = _("Put an ordinary space after the colon in “{key}:”, or it is not read as a field.")
            return self._slip("no-space-after-colon", self._field.span(), message, repair)
        return None

    def _characters(self) -> Slip | None:
        at = self._stopped_at
        if not self._text[at].isprintable() and (
            not self._text[at].isspace() or self._text[at] in "\v\f\x1c\x1d\x1e\x1f"
        ):
            message = _("“{key}” holds an invisible control character, which agents cannot read. Delete it.")
            return self._slip("control-character", (at, at + 1), message, Edit(at, at + 1, ""))
        indent = ODD_INDENT.search(self._text, self._field.end(), self._field_end)
        return odd_indent(self._text, indent, self._field_end) if indent and indent.start() <= at + 1 else None

    def _quotes(self) -> Slip | None:
        raw, span = self._raw, (self._start, self._end)
        if raw[:1] not in _CLOSING_QUOTES or _entries(self._text, self._key.start, self._end)[0]:
            return None
        quote, inner = raw[0], raw[1:-1]
        enclosed = len(raw) > 1 and raw[-1] in _CLOSING_QUOTES[quote]
        if quote == '"' == raw[-1] and "\\" in inner and '"' not in inner.replace('\\"', ""):
            message = _("Inside quotation marks a backslash starts a code, so “{key}” cannot be read. Double each one.")
            return self._slip("backslash-in-quotes", span, message, self._quoting(_meant_by_escapes(inner)))
        if self._key.text not in PROSE_KEYS and re.fullmatch(r"""(["'])[^"']*\1(?:, *\1[^"']*\1)+""", raw):
            message = _("The quoted items of “{key}” need square brackets around them to be a list.")
            return self._slip("unpaired-quote", span, message, Edit(*span, f"[{raw}]"))
        if trailing := re.fullmatch(rf"{quote}([^{quote}]*){quote}(?:[,，;；]|([.。]))", raw):
            message = _("Nothing may follow the closing quotation mark of “{key}”.")
            return self._slip(
                "unpaired-quote", span, message, Edit(*span, quote + trailing[1] + (trailing[2] or "") + quote)
            )
        # In `"One" or "two"` the outer marks belong to the words; in `"Say "hi" now"` they enclose them.
        first_inner = re.search(f"(?<!\\\\){quote}", inner)
        closes_early = first_inner and re.fullmatch(r"\S.\W?", inner[max(0, first_inner.start() - 1) :][:3])
        if enclosed and not closes_early:
            content = inner.replace('\\"', '"') if quote == '"' else inner.replace("''", "'")
        else:
            content = raw if first_inner else raw[1:]
        message = _("The quotation marks in “{key}” do not pair up, so it cannot be read. Quote the whole text once.")
        return self._slip("unpaired-quote", span, message, self._quoting(content))

    def _lines(self) -> Slip | None:
        text = self._text
        if self._on_key_line and (inner := swallowed_field(text, self._field.end(), self._field_end)):
            return indented_field(inner)
        wrapped = _UNINDENTED_LINE.search(text, self._field.end(), self._end)
        if not wrapped or self._key.text not in PROSE_KEYS or (wrapped[0].startswith("- ") and not self._on_key_line):
            return None
        rest = text[wrapped.start() : self._end]
        repair = Edit(wrapped.start(), self._end, re.sub(r"(?m)^(?=\S)", "  ", rest))
        message = _(
            "This line continues “{key}” but is not indented, so no field can be read. Start it with two spaces."
        )
        return self._slip("unindented-line", wrapped.span(), message, repair, "\n#" not in rest)

    def _signs(self) -> Slip | None:
        first, span = self._raw[:1], (self._start, self._end)
        block_sign = re.match(r"[|>][-+]? *(?=[^\s#+-])", self._raw)
        if self._on_key_line and block_sign:
            message = _(
                "After the {sign} sign, the text of “{key}” must start on the next line. Or leave the sign out."
            )
            return self._slip("special-first-character", span, message, self._quoting(self._raw[block_sign.end() :]))
        # A broken list or map is not text that wants quoting.
        is_text = self._key.text in (*PROSE_KEYS, "name") or first not in "[{"
        if self._on_key_line and is_text and re.match(r"[\[\]{}@`*&!%,]|[-?] ", self._raw):
            message = _(
                "“{key}” starts with {sign}, which has a special meaning here. Put the text in quotation marks."
            )
            return self._slip("special-first-character", span, message, self._quoting(self._raw))
        cut = re.search(r"(?<= )#.*(?=\n)", self._raw) if self._on_key_line and first not in "|>" else None
        if cut and not _COLON.match(self._text, self._stopped_at):
            message = _(
                "The # in “{key}” starts a comment, so its next line cannot be read. Put the text in quotation marks."
            )
            span = self._start + cut.start(), self._start + cut.end()
            return self._slip(
                "special-first-character", span, message, self._quoting(self._raw), is_sure=cut[0][1:2] != " "
            )
        return self._colon()

    def _colon(self) -> Slip | None:
        at, first = self._stopped_at, self._raw[:1]
        if first in "|>[{" or not _COLON.match(self._text, at):
            return None
        message = _("A colon inside “{key}” is read as the start of another field. Put the text in quotation marks.")
        if self._on_key_line or self._key.text in PROSE_KEYS:
            return self._slip("unquoted-colon", (at, at + 1), message, self._quoting(self._raw))
        return None


def _meant_by_escapes(inner: str) -> str:
    """In a Windows path every backslash is meant. Elsewhere those that make sense as codes are codes."""
    if re.search(r"[A-Za-z]:\\|\w\\\w+[\\.]", inner):
        return inner.replace('\\"', '"')
    pairs = re.sub(r"(?i)\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}", lambda pair: json.loads(f'"{pair[0]}"'), inner)
    return _VALID_ESCAPE.sub(lambda code: "\n\n  " if code[0] == "\\n" else _unescaped(code[0]), pairs)


def _unescaped(code: str) -> str:
    character: str = json.loads(f'"{code}"')
    return character if character.isprintable() else code


def _unreadable_line(text: str, offset: int, key: str) -> Slip:
    message = _(
        "This line cannot be read as a field. Write “name: value”, and indent lines that belong together alike."
    )
    return Slip("invalid-yaml", line_start(text, offset), line_end(text, offset), message, key)
