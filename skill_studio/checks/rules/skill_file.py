"""SKILL.md as a file: its name, its encoding and its fences."""

from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Severity
from skill_studio.checks.subject import Subject
from skill_studio.skill.edits import line_end
from skill_studio.skill.names import SKILL_FILE


def check(subject: Subject) -> Iterator[Fault]:
    skill = subject.skill
    if skill.file_name != SKILL_FILE:
        message = _("The file is called {name}, and agents look for exactly SKILL.md. Rename it.")
        yield Fault("skill-file-name", message.format(name=skill.file_name), at_least=Severity.WARNING)
    if skill.unreadable:
        yield Fault("unreadable-file", skill.unreadable, at_least=Severity.ERROR)
        return
    first_line = (0, line_end(skill.text, 0))
    if skill.stored.garbled or skill.stored.encoding != "utf-8" or "\0-\0" in skill.text[:8]:
        message = _("The file is not saved as UTF-8, so agents skip it or read it garbled. Save it again as UTF-8.")
        yield Fault("not-utf-8", message, at_least=Severity.ERROR)
        if "\0" in skill.text[:8]:
            return
    elif skill.stored.bom:
        message = _("The file starts with an invisible byte-order mark (BOM). Save it as UTF-8 without one.")
        yield Fault("byte-order-mark", message, first_line)
    if skill.frontmatter.opening is None:
        message = _("The file has no name and description at its top. Type them in the form, and they are added.")
        yield Fault("frontmatter-missing", message, first_line)
    elif not skill.text.startswith("---") and skill.frontmatter.closed:
        message = _("The --- line must be the very first thing in the file. Remove what comes before it.")
        yield Fault("frontmatter-not-first", message, (0, skill.frontmatter.start - 1), at_least=Severity.WARNING)
