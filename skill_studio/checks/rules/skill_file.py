"""The file: its name, its encoding and its fences."""

import os
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.library.fixes import Fix, Recode, Rename, replacing
from skill_studio.skill.edits import Edit, line_end
from skill_studio.skill.model import Skill
from skill_studio.skill.names import SKILL_FILE

FILE_NAME = Rule(
    "skill-file-name", "The file is `skill.md`, `SKILL.md.txt` or the like.", Severity.WARNING, "Renames it."
)
UNREADABLE = Rule("unreadable-file", "It cannot be read, is a dead link, or is past the limit of 2 MB.", Severity.ERROR)
NOT_UTF_8 = Rule(
    "not-utf-8",
    "It is saved in another encoding.",
    Severity.ERROR,
    "Converts it. Unless a byte-order mark proves the encoding, you pick it from a preview.",
)
BOM = Rule("byte-order-mark", "It starts with a UTF-8 byte-order mark.", repair="Removes the mark.")
LINKED = Rule("linked-skill-file", "SKILL.md is a symbolic link.")
TOO_LARGE = Rule("file-too-large", "SKILL.md is over 256,000 bytes.")
MISSING = Rule("frontmatter-missing", "There are no fields at the top.")
NOT_FIRST = Rule(
    "frontmatter-not-first", "Something comes before the first `---`.", Severity.WARNING, "Moves it below the fields."
)

_OPENCLAW_BYTES = 256_000


def is_legible(skill: Skill) -> bool:
    return not skill.unreadable and not skill.stored.garbled and "\0" not in skill.text[:8]


def check(subject: Subject) -> Iterator[Fault]:
    skill = subject.skill
    name, stored = skill.file_name, skill.stored
    if name != SKILL_FILE:
        message = _("The file is called {name}, and agents look for exactly SKILL.md. Rename it.").format(name=name)
        yield Fault(FILE_NAME, message, fix=Fix(_("Rename it to SKILL.md"), (Rename(name, SKILL_FILE),)))
    if skill.unreadable:
        yield Fault(UNREADABLE, skill.unreadable)
        return
    if os.path.islink(skill.folder / name):
        yield Fault(
            LINKED, _("SKILL.md is a link to another file. Link the skill's whole folder instead, or copy the file.")
        )
    message = _("The file is not saved as UTF-8, so agents skip it or read it garbled. Convert it to UTF-8.")
    if not is_legible(skill):
        yield Fault(NOT_UTF_8, message, fix=Fix(_("Choose its encoding…"), (Recode(name, None),), is_sure=False))
        return
    if stored.encoding != "utf-8":
        yield Fault(NOT_UTF_8, message, fix=Fix(_("Convert it to UTF-8"), (Recode(name),)))
    elif stored.bom:
        message = _("The file starts with an invisible byte-order mark (BOM), which hides the first ---. Remove it.")
        yield Fault(BOM, message, (0, line_end(skill.text, 0)), Fix(_("Remove the byte-order mark"), (Recode(name),)))
    if len(skill.text) > _OPENCLAW_BYTES // 4 and len(skill.text.encode(errors="replace")) > _OPENCLAW_BYTES:
        yield Fault(TOO_LARGE, _("The file is over 256,000 bytes. Move most of it into references/."))
    yield from _fences(subject)


def _fences(subject: Subject) -> Iterator[Fault]:
    text, frontmatter = subject.text, subject.frontmatter
    if frontmatter.opening is None:
        message = _(
            "The file has no name and description between --- lines at its top. Type them in the form to add them."
        )
        yield Fault(MISSING, message, (0, line_end(text, 0)))
    elif frontmatter.closed and (fence := text.index("---", frontmatter.opening)):
        before, end = text[:fence].strip(" \t\n\ufeff"), frontmatter.body_start
        edits = [Edit(0, fence, "")]
        if before.startswith("```") and "\n" not in before and text.rstrip().endswith("\n```"):
            # The whole file was copied out of a chat, with the code block around it.
            edits.append(Edit(len(text.rstrip()) - 3, len(text), ""))
        elif before:
            edits.append(Edit(end, end, ("" if text[:end].endswith("\n") else "\n") + f"{before}\n"))
        is_sure = "```" not in before or edits[-1].start > end
        message = _(
            "The --- must be on the very first line, or the fields are not read. Move or remove what is before it."
        )
        yield Fault(
            NOT_FIRST, message, (0, frontmatter.start - 1), replacing(_("Put the fields first"), text, edits, is_sure)
        )
