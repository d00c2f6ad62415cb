"""`allowed-tools`: its spelling, and the commands that it leaves out."""

import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.tools import allows, claude_spelling
from skill_studio.library.fixes import Fix, SetField
from skill_studio.skill.fields import Shape, items_value, shown_items, split_items
from skill_studio.skill.yaml_tree import Kind

SEPARATOR = Rule(
    "tools-run-together",
    "Tools are separated by `，` or `、`, or listed as `-Read` with no space.",
    Severity.WARNING,
    "Separates them.",
)
SPELLING = Rule(
    "tool-spelling",
    "An entry such as `python3` or `bash` names no tool of Claude Code's.",
    repair="Writes `Bash(python3:*)`, when asked.",
)
NOT_ALLOWED = Rule(
    "tool-not-allowed", "The list leaves out the program that runs the skill's script.", repair="Adds it, when asked."
)

_KEY = "allowed-tools"


def check(subject: Subject) -> Iterator[Fault]:
    node = subject.fields.get(_KEY)
    if not node or node.kind in (Kind.NULL, Kind.MAP) or any(slip.key == _KEY for slip in subject.frontmatter.slips):
        return
    tools, span = shown_items(node), subject.span_of(_KEY)
    if node.is_scalar:
        is_muddled = re.search(r"^-\w|[，、;；【](?![^(]*\))", node.text) or "-" in tools
    else:
        is_muddled = any(re.search(r"[，、](?![^(]*\))", tool) for tool in tools)
    if is_muddled:
        tools = tuple(filter(None, (word.strip("-;；【】") for tool in tools for word in split_items(tool))))
        message = _("The tools are read as one long name. Separate them with spaces or English commas.")
        yield Fault(
            SEPARATOR,
            message,
            span,
            Fix(_("Separate them"), (SetField((_KEY,), " ".join(tools) if node.is_scalar else tools),)),
        )
        return

    def listing(title: str, items: tuple[str, ...]) -> Fix:
        # A repair that grants permission is never made unasked.
        return Fix(title, (SetField((_KEY,), items_value(node, Shape.WORDS, items)),), is_sure=False)

    plain_names = all(target.tools in ("lists", "pre-approves-own-names") for target in subject.targets)
    if not plain_names and (wrong := next((tool for tool in tools if claude_spelling(tool) != tool), None)):
        message = _("“{tool}” means nothing to Claude Code, which will still ask for permission. Write {right}.")
        fix = listing(
            _("Write {word}").format(word=claude_spelling(wrong)), tuple(dict.fromkeys(map(claude_spelling, tools)))
        )
        yield Fault(SPELLING, message.format(tool=wrong, right=claude_spelling(wrong)), span, fix)
    for program, command in {
        command.interpreter or command.script: command for command in reversed(subject.commands)
    }.items():
        if not allows(tools, program):
            entry = program if all(target.tools == "lists" for target in subject.targets) else f"Bash({program}:*)"
            message = _(
                "This runs {program}, which “allowed-tools” leaves out, so the agent must ask first or cannot run "
                "it. Add {entry}."
            )
            fix = listing(_("Allow {entry}").format(entry=entry), (*tools, entry))
            yield Fault(
                NOT_ALLOWED,
                message.format(program=program, entry=entry),
                subject.in_file(command.start, command.end),
                fix,
            )
