"""Slips in the frontmatter's YAML: those that stop it being read, and those that silently lose text."""

import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Severity
from skill_studio.checks.subject import Subject
from skill_studio.skill.yaml_tree import Kind, Node

_PROSE_FIELDS = ("description", "when_to_use", "whenToUse", "compatibility", "argument-hint")
_COMMENT = re.compile(r"([ \t]+)(#.*)")


def check(subject: Subject) -> Iterator[Fault]:
    frontmatter = subject.skill.frontmatter
    for slip in frontmatter.slips:
        span = (slip.start, slip.end)
        if slip.rule == "frontmatter-too-large":
            yield Fault(slip.rule, slip.message, span, at_least=Severity.ERROR)
        elif slip.rule.startswith("frontmatter-"):
            yield Fault(slip.rule, slip.message, span, counts_as="frontmatter-missing")
        else:
            # Most agents repair an unquoted colon for themselves.
            known_as = slip.rule if slip.rule == "unquoted-colon" else "invalid-yaml"
            yield Fault(slip.rule, slip.message, span, counts_as=known_as, at_least=Severity.WARNING)
    yield from _duplicate_keys(frontmatter.fields)
    for key in _PROSE_FIELDS:
        if (node := frontmatter.fields.get(key)) and node.is_scalar and not node.style:
            yield from _cut_by_comment(subject.skill.text, key, node)


def _duplicate_keys(fields: Node) -> Iterator[Fault]:
    seen = set()
    for entry in fields.entries:
        if entry.key.text in seen:
            message = _("“{key}” is given twice. Agents keep only one, or refuse the skill. Remove the other.")
            span = (entry.key.start, entry.key.end)
            yield Fault("duplicate-key", message.format(key=entry.key.text), span, at_least=Severity.WARNING)
        seen.add(entry.key.text)
        if entry.value.kind is Kind.MAP and entry.value.style != "alias":
            yield from _duplicate_keys(entry.value)


def _cut_by_comment(text: str, key: str, node: Node) -> Iterator[Fault]:
    comment = _COMMENT.match(text, node.end)
    if not comment or not node.text:
        return
    # A comment that was meant has a space after its #, and stands apart or after a full stop.
    spaced = comment[2][1:2] in ("", " ")
    if not (spaced and (len(comment[1]) > 1 or node.text[-1] in ".!?。！？")):
        message = _(
            "Agents never see the text from # onwards, which counts as a comment. Put “{key}” in quotation marks."
        )
        yield Fault("comment-cuts-value", message.format(key=key), comment.span(2), at_least=Severity.WARNING)
