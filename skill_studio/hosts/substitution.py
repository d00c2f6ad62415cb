"""A body as an agent's model reads it, once the agent has filled in its placeholders."""

import re
from collections.abc import Sequence

from skill_studio.app.i18n import _
from skill_studio.hosts.targets import Target
from skill_studio.skill.fields import shown_items
from skill_studio.skill.model import Skill
from skill_studio.skill.placeholders import ARGUMENT, SHELL_COMMAND, SKILL_FOLDER

Piece = tuple[str, bool]  # some text, and whether the agent put it there


def substituted(skill: Skill, target: Target, typed: str, arguments: Sequence[str]) -> list[Piece]:
    """`typed` is what follows /name, and `arguments` its words. Commands are described, never run."""
    body = skill.body.strip("\n")
    folders = (found for found in SKILL_FOLDER.finditer(body) if found[0] in target.substitutes)
    changes = [(*found.span(), str(skill.folder)) for found in folders]
    takes_arguments = False
    if "arguments" in target.substitutes:
        for found in ARGUMENT.finditer(body):
            number, takes_arguments = found[1] or found[2], True
            # A number with no argument stays as it is.
            if number is None or int(number) < len(arguments):
                changes.append((*found.span(), typed if number is None else arguments[int(number)]))
        for index, name in enumerate(shown_items(skill.frontmatter.fields.get("arguments"))):
            for found in re.finditer(rf"(?<!\\)\${re.escape(name)}(?!\w)", body):
                takes_arguments = True
                changes.append((*found.span(), arguments[index] if index < len(arguments) else ""))
        changes += [(*found.span(), "$") for found in re.finditer(r"\\\$(?=\d|ARGUMENTS)", body)]
    if "commands" in target.substitutes:
        for found in SHELL_COMMAND.finditer(body):
            closing = body.find("```", found.start(2)) if found[2] is not None else -1
            command, end = (
                (body[found.start(2) : closing], closing + 3) if closing >= 0 else (found[1] or found[2], found.end())
            )
            changes.append((found.start(), end, _("[the output of: {command}]").format(command=command.strip())))
    pieces, position = [], 0
    for start, end, text in sorted(changes):
        if start >= position:
            pieces += [(body[position:start], False), (text, True)]
            position = end
    pieces.append((body[position:], False))
    if typed and "arguments" in target.substitutes and not takes_arguments:
        pieces += [("\n\n", False), (f"ARGUMENTS: {typed}", True)]
    return pieces
