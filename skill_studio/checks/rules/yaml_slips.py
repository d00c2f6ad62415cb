"""Slips that keep the fields from being read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import all_targets
from skill_studio.library.fixes import replacing
from skill_studio.skill.edits import line_number
from skill_studio.skill.slips import Slip

_QUOTES = "Quotes the text."


def _unreadable(rule_id: str, about: str, repair: str = "") -> Rule:
    return Rule(rule_id, about, Severity.WARNING, repair, counts_as="invalid-yaml")


UNOPENED = Rule(
    "frontmatter-unopened",
    "The first `---` is missing or mistyped.",
    repair="Adds it.",
    counts_as="frontmatter-missing",
)
UNCLOSED = Rule(
    "frontmatter-unclosed",
    "The second `---` is missing or mistyped.",
    repair="Adds it.",
    counts_as="frontmatter-missing",
)
TOO_LARGE = Rule("frontmatter-too-large", "The fields pass 64 kB, 32 levels or 10,000 values.", Severity.ERROR)
# Most agents repair this one for themselves.
COLON = Rule("unquoted-colon", "Unquoted text holds `: `, as in `Use when: …`.", Severity.WARNING, _QUOTES)
WIDE_COLON = _unreadable("full-width-colon", "A key is followed by `：`.", "Writes `: `.")
NO_COLON = _unreadable("missing-colon", "A key is followed by `=`, `;` or only a space.", "Writes `: `.")
NO_SPACE = _unreadable("no-space-after-colon", "No ordinary space follows a key's colon.", "Adds it.")
CONTROL = _unreadable("control-character", "A value holds a control character.", "Deletes it.")
ODD_INDENT = _unreadable(
    "odd-indent", "A line is indented with a tab, or a full-width or no-break space.", "Uses spaces."
)
QUOTE = _unreadable("unpaired-quote", "A value's quotation marks do not pair up.", _QUOTES)
BACKSLASH = _unreadable("backslash-in-quotes", "A backslash stands alone inside double quotes.", "Doubles it.")
UNINDENTED = _unreadable("unindented-line", "A wrapped line starts at the margin.", "Indents it.")
INDENTED = _unreadable("indented-field", "A field is indented into the one before.", "Moves it to the margin.")
SIGN = _unreadable("special-first-character", "Unquoted text starts with a sign such as `[`, `*` or `@`.", _QUOTES)
INVALID = _unreadable("invalid-yaml", "Any other line that is not YAML.")

_RULES = {rule.id: rule for rule in list(vars().values()) if isinstance(rule, Rule)}


def check(subject: Subject) -> Iterator[Fault]:
    return (slip_fault(subject.text, slip) for slip in subject.frontmatter.slips)


def slip_fault(text: str, slip: Slip, still_loads: bool = False) -> Fault:
    """`still_loads` is for a slip that happens to leave valid YAML, with another meaning."""
    fix = None
    if repair := slip.repair:
        fix = replacing(
            _("Repair line {line}").format(line=line_number(text, repair.start)), text, [repair], slip.is_sure
        )
    fault = Fault(_RULES[slip.rule], slip.message, (slip.start, slip.end), fix)
    targets = all_targets().values()
    if still_loads:
        return replace(fault, counts_as=slip.rule)
    if fault.rule is COLON:
        mending = (
            each for each in targets if COLON.id not in each.refuses and re.fullmatch(each.mends_colon_in, slip.key)
        )
        return replace(fault, counts_as=INVALID.id, spares=frozenset(each.id for each in mending))
    mending = (each for each in targets if fault.rule is SIGN and text[slip.start] in each.mends_first)
    return replace(fault, spares=frozenset(each.id for each in mending))
