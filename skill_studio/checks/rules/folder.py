"""What else is in the skill's folder."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from skill_studio.app import limits
from skill_studio.app.i18n import _, ngettext
from skill_studio.app.private import is_private
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject

NESTED = Rule("nested-skill-file", "A second SKILL.md lies inside the skill.")
DEAD_LINK = Rule("dead-link", "A file is a symbolic link to nothing.", Severity.WARNING)
PLUGIN = Rule("plugin-manifest", "The skill holds `.claude-plugin/plugin.json`.")
MANY_FILES = Rule("too-many-files", "The skill has over 200 files.")
UPLOAD_SIZE = Rule("upload-too-large", "The skill is over 30 MB.")
UNMENTIONED = Rule("file-not-mentioned", "Nothing mentions a file, so no agent will use it.")

_PLUGIN_MANIFEST = ".claude-plugin/plugin.json"
_UPLOAD_FILES = 200
_UPLOAD_BYTES = 30 * limits.MB
_NOT_FOR_THE_AGENT = re.compile(
    r"(?i)(?:^|/)(?:\.|(?:licen[cs]e|notice|readme|changelog|third_party|requirements|__init__|test_|package(?:-lock)?\.json|pyproject)[^/]*$)"
    r"|^(?:evals|agents|tests?)/"
)
_MOST_FILES = 300
_MOST_NAMED = 3
_MOST_FOLLOWED = 20


def check(subject: Subject) -> Iterator[Fault]:
    files = subject.staged.files
    if inner := subject.inner_skill_files:
        message = _(
            "{file} is a second SKILL.md, which some agents list as a skill of its own and an upload refuses. "
            "Rename or move it."
        )
        yield Fault(NESTED, message.format(file=inner[0]), file=inner[0])
    for file in subject.files[1:_MOST_FILES]:
        if not os.path.exists(path := os.path.join(subject.skill.folder, file)) and os.path.islink(path):
            yield Fault(
                DEAD_LINK,
                _("{file} is a link to a file that does not exist. Replace it with the file.").format(file=file),
                file=file,
            )
    if _PLUGIN_MANIFEST in files:
        message = _(
            "Users report that claude.ai refuses a skill with a plugin manifest in it. "
            "Upload a copy without .claude-plugin."
        )
        yield Fault(PLUGIN, message, file=_PLUGIN_MANIFEST)
    if len(files) > _UPLOAD_FILES:
        message = _(
            "The skill has {count:,} files, and users report that claude.ai takes at most 200. Merge or remove some."
        )
        yield Fault(MANY_FILES, message.format(count=len(files)))
    if (
        any(UPLOAD_SIZE.id in target.refuses for target in subject.targets)
        and sum(map(subject.staged.size_of, files)) > _UPLOAD_BYTES
    ):
        yield Fault(UPLOAD_SIZE, _("The skill is over the 30 MB that an upload may have. Remove large files."))
    if unmentioned := _unmentioned(subject):
        message = ngettext(
            "Nothing mentions {files}, so an agent will not use it. Say when to read it, or remove it.",
            "Nothing mentions {files}, so an agent will not use them. Say when to read them, or remove them.",
            len(unmentioned),
        )
        named = ", ".join(unmentioned[:_MOST_NAMED]) + ("…" if len(unmentioned) > _MOST_NAMED else "")
        yield Fault(UNMENTIONED, message.format(files=named), file=unmentioned[0])


def _unmentioned(subject: Subject) -> list[str]:
    def is_in(file: str, text: str) -> bool:
        folder, _slash, name = file.lower().rpartition("/")
        whole_folder = folder and re.search(rf"{re.escape(folder.rpartition('/')[2])}/(?![\w.-])", text)
        return name.partition(".")[0] + ("." if name.endswith(".md") else "") in text or bool(whole_folder)

    files = [
        file for file in subject.files[1:_MOST_FILES] if not _NOT_FOR_THE_AGENT.search(file) and not is_private(file)
    ]
    left = list(islice((file for file in files if not is_in(file, subject.lowered)), _MOST_FOLLOWED))
    for other in subject.files[1:_MOST_FILES] if left else ():
        if other.endswith((".md", ".py", ".sh", ".js", ".yaml", ".json")) and (data := subject.staged.data_of(other)):
            left = [
                file
                for file in left
                if file == other or file.rpartition("/")[2].partition(".")[0].encode(errors="replace") not in data
            ]
            if not left:
                break
    return left
