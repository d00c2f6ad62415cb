"""Slips that leave valid YAML, but lose text or change its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.rules.yaml_slips import slip_fault
from skill_studio.checks.subject import Subject
from skill_studio.library.fixes import Fix, SetField, replacing
from skill_studio.skill import slips
from skill_studio.skill.edits import Edit, line_end, line_start
from skill_studio.skill.spelling import quoted_in_place
from skill_studio.skill.yaml_tree import Entry, Kind, Node

COMMENT = Rule(
    "comment-cuts-value", "` #` in unquoted text starts a comment.", Severity.WARNING, "Quotes the whole text."
)
DUPLICATE = Rule(
    "duplicate-key", "A key is given twice.", Severity.WARNING, "Removes the first; unasked only if both are alike."
)
ANCHOR = Rule(
    "first-word-lost",
    "Unquoted text starts with `&`, which makes its first word a label.",
    Severity.WARNING,
    "Quotes it.",
)
ESCAPE = Rule(
    "path-read-as-code", r"In double quotes, `C:\new` holds a line break.", Severity.WARNING, "Doubles the backslashes."
)
FENCE = Rule(
    "fence-in-value", "A value holds `---`, where the spec's validator stops reading.", repair="Writes a dash."
)
CURLY = Rule("curly-quotes", "A value is enclosed in “curly quotes”, which stay part of it.", repair="Removes them.")

_COMMENT = re.compile(r"([ \t]+|\n +(?=#[^\s#]))(#.*)")
_WINDOWS_PATH = re.compile(r"(?:\b[A-Za-z]:|\b(?:scripts|references|assets)|\s\.\.?)\\[abefnrtv0NLP_]")
_SURELY_A_SENTENCE = re.compile(
    r"(?i)(?:use|used|do not|don't|not|when|also|only|triggers?|activates?|ideal|best) \w|(?:\S+ ){3}"
)
_MAYBE_A_SENTENCE = re.compile(
    r"^(?:Triggers?|TRIGGERS?|Keywords?|Examples?|Note|Includes|Covers|Important|Usage)$|触发|适用|使用|例如|注意|[，。、]"
)
_GARBLED_BY_ESCAPE = re.compile(r"[\a\b\f\v\x1b]|\t[a-z]")


def check(subject: Subject) -> Iterator[Fault]:
    text = subject.text
    yield from _duplicate_keys(text, subject.fields)
    broken = {slip.key for slip in subject.frontmatter.slips}
    for entry in subject.fields.entries:
        if entry.key.text in slips.PROSE_KEYS and entry.key.text not in broken and entry.value.is_scalar:
            yield from _prose(text, entry)
        if indent := slips.ODD_INDENT.match(text, entry.key.start):
            slip = slips.odd_indent(text, indent, entry.value.end)
            if (key := entry.key.text.strip()) in ("name", "description"):
                slip = replace(slip, repair=Edit(*indent.span(), ""))
            yield replace(slip_fault(text, slip), counts_as=f"{key}-missing")
    if nested := metadata_slip(subject):
        yield slip_fault(text, nested, still_loads=True)
    metadata = subject.fields.get("metadata")
    for entry in metadata.entries if metadata and metadata.style == "" else ():
        if entry.value.is_scalar and re.compile(r"[ \t]#[^\s#]").match(text, entry.value.end):
            yield from _prose(text, entry)
    for previous, entry in wrapped_lines(subject):
        # YAML reads a line that opens with "? " as a key that starts after those signs.
        start = line_start(text, entry.key.start)
        whole = text[previous.value.start : start] + "  " + text[start : entry.value.end]
        repair = (
            Edit(previous.value.start, entry.value.end, quoted_in_place(whole))
            if not previous.value.style
            else Edit(start, start, "  ")
        )
        message = _("This line continues “{key}” but is not indented, so agents take it for a field and never show it.")
        slip = slips.Slip(
            "unindented-line",
            start,
            entry.value.end,
            message.format(key=previous.key.text),
            repair=repair,
            is_sure=bool(_SURELY_A_SENTENCE.match(entry.key.text)),
        )
        yield slip_fault(text, slip, still_loads=True)
    if subject.frontmatter.closed and (at := text.find("---", subject.frontmatter.start, subject.frontmatter.end)) >= 0:
        dashes = re.compile("-+").match(text, at)
        in_value = any(entry.value.start <= at < entry.value.end for entry in subject.fields.entries)
        if dashes and in_value:
            message = _(
                "Some tools take these --- for the end of the fields, and lose what follows. Use a dash instead."
            )
            yield Fault(
                FENCE, message, dashes.span(), replacing(_("Write a dash"), text, [Edit(*dashes.span(), "—")], False)
            )


def metadata_slip(subject: Subject) -> slips.Slip | None:
    """`author：me` alone under metadata is valid YAML, as a piece of text."""
    entry = subject.fields.entry("metadata")
    if not entry or entry.value.kind is not Kind.TEXT or entry.value.style or subject.frontmatter.slips:
        return None
    return slips.nested_slip(subject.text, "metadata", entry.key.end, entry.value.end)


def wrapped_lines(subject: Subject) -> list[tuple[Entry, Entry]]:
    """A text field, and the "field" after it that is really its next line with a colon in it."""
    return [
        (previous, entry)
        for previous, entry in pairwise(subject.fields.entries)
        if previous.key.text == "description"
        and previous.value.kind is Kind.TEXT
        and previous.value.style in ("", ">", "|")
        and entry.value.is_scalar
        and not entry.value.style
        and (_SURELY_A_SENTENCE.match(entry.key.text) or _MAYBE_A_SENTENCE.search(entry.key.text))
        and not re.fullmatch(r"(?i)allowed tools|argument hint|when to use|user invocable", entry.key.text)
    ]


def is_all_comment(text: str, node: Node) -> bool:
    """As in `description: #1 plant helper`."""
    return node.start == node.end and bool(re.compile(r"[ \t]+#\S").match(text, node.end))


def _prose(text: str, entry: Entry) -> Iterator[Fault]:
    key, node = entry.key.text, entry.value
    source, span = text[node.start : node.end], (node.start, node.end)

    def quoting(start: int, end: int, content: str) -> Fix:
        return replacing(_("Put the value in quotation marks"), text, [Edit(start, end, quoted_in_place(content))])

    comment = None if node.style else _COMMENT.match(text, node.end)
    # A comment that was meant has a space after its #, and stands apart or after a full stop.
    spaced = comment and comment[2][1:2] in ("", " ")
    if (
        comment
        and (is_all_comment(text, node) or node.text)
        and not (spaced and (len(comment[1]) > 1 or node.text[-1] in ".!?。！？" or key == "license"))
    ):
        start, end = node.start if node.text else comment.start(2), len(text[: comment.end()].rstrip(" \t"))
        message = _(
            "Agents never see the text from # onwards, which counts as a comment. Put “{key}” in quotation marks."
        )
        fix = quoting(start, end, text[start:end])
        yield Fault(COMMENT, message.format(key=key), comment.span(2), Fix(fix.title, fix.operations, not spaced))
    elif not node.style and (anchor := re.match(r"&(\S+) ", source)) and f"*{anchor[1]}" not in text:
        message = _("The first word of “{key}” is lost, because & makes it a label. Put the text in quotation marks.")
        yield Fault(ANCHOR, message.format(key=key), span, quoting(*span, source))
    elif (
        node.style == '"'
        and (_WINDOWS_PATH.search(source) or _GARBLED_BY_ESCAPE.search(node.text))
        and "\\" in source
        and "\\\\" not in source
    ):
        message = _("Inside quotation marks a backslash starts a code, so “{key}” is garbled. Double each one.")
        yield Fault(ESCAPE, message.format(key=key), span, quoting(*span, source[1:-1].replace('\\"', '"')))
    elif re.fullmatch("“[^“”]+”|‘[^‘’]+’", node.text):
        message = _("Curly quotation marks do not quote: they become part of “{key}”. Remove them.")
        yield Fault(CURLY, message.format(key=key), span, Fix(_("Remove them"), (SetField((key,), node.text[1:-1]),)))
    elif node.style in ("|", ">") and (inner := slips.INDENTED_FIELD.search(text, node.start, node.end)):
        rest = text[inner.end() : node.end]
        if "\n" not in rest and len(rest.split()) <= 3 and line_end(text, inner.end()) == node.end:
            slip = slips.indented_field(inner)
            yield slip_fault(
                text, slips.Slip(slip.rule, slip.start, slip.end, slip.message, repair=slip.repair, is_sure=False), True
            )


def _duplicate_keys(text: str, fields: Node) -> Iterator[Fault]:
    seen: dict[str, int] = {}
    for index, entry in enumerate(fields.entries):
        if entry.key.text in seen:
            first = fields.entries[seen[entry.key.text]]
            alike = text[first.value.start : first.value.end] == text[entry.value.start : entry.value.end]
            following = fields.entries[seen[entry.key.text] + 1].key.start
            lone = "#" not in text[first.value.end : following] and fields.style != "flow"
            fix = (
                replacing(_("Remove the first one"), text, [Edit(first.key.start, following, "")], alike)
                if lone
                else None
            )
            message = _("“{key}” is given twice. Agents keep only the last, or refuse the skill. Remove one.")
            yield Fault(DUPLICATE, message.format(key=entry.key.text), (entry.key.start, entry.key.end), fix)
        seen[entry.key.text] = index
        if entry.value.kind is Kind.MAP and entry.value.style != "alias":
            yield from _duplicate_keys(text, entry.value)
