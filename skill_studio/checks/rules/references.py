"""Files that the instructions point to, and that the agent would not find.

Most paths in a skill are not references: they are examples, outputs, or files in the user's project. A path counts
only when it is a link, names one of the skill's files or folders, or is a script that a command runs.
"""

import os
import posixpath
import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Severity
from skill_studio.checks.subject import Subject
from skill_studio.skill.edits import line_end, line_start
from skill_studio.skill.references import Reference, references_in

_SKILL_FOLDERS = ("scripts", "references", "reference", "assets")
_PLACEHOLDER = re.compile(
    r"[*{}<>$\[\]%:]|\.\.\.|…|^~|(?:^|[/_-])(?:path/to|your|my|example|foo|bar|xxx+|filename|name|file)(?:[/_.-]|$)",
    re.IGNORECASE,
)
_EXAMPLE_OR_OUTPUT = re.compile(
    r"\be\.g\.|\bexamples?\b|\bsuch as\b|\blike\b|\bif (?:it |one |there |the file )?(?:exists|is present|present)"
    r"|\b(?:creat|writ|sav|generat|produc|stor)(?:e|es|ed|ing)\b|\b(?:add|put|output|emit|export)s?\b|\bwritten\b"
    r"|例如|比如|示例|创建|生成|写入|保存|输出|新建",
    re.IGNORECASE,
)
_WRITTEN_BY_COMMAND = re.compile(r"(?:>|-o|--out[\w-]*|\btee|\btouch)[ =]*[\"']?$")
_RUN_BY_COMMAND = re.compile(r"(?:^|[\s`])(?:python[\d.]*|node|bash|sh|pwsh|uv run|source)(?: -\S+)* +[\"']?$")
_READ_BY_AGENT = re.compile(
    r"\b(?:read|see|load|consult|refer to|open|run|follow)\b|参见|参考|阅读|读取|查看|详见|运行", re.I
)
_CONTEXT = 120


def check(subject: Subject) -> Iterator[Fault]:
    body, offset = subject.skill.body, subject.skill.frontmatter.body_start
    known = _Files(subject)
    for reference in references_in(body):
        if found := _judge(reference, body, known):
            yield Fault(*found, (offset + reference.start, offset + reference.end), at_least=Severity.WARNING)


class _Files:
    def __init__(self, subject: Subject) -> None:
        self.folder = subject.skill.folder
        self.paths = {"."}
        for path in subject.files:
            while path and path not in self.paths:
                self.paths.add(path)
                path = posixpath.dirname(path)
        self.by_lower_case = {path.lower(): path for path in sorted(self.paths)}


def _judge(reference: Reference, body: str, known: _Files) -> tuple[str, str] | None:
    written = reference.path
    if reference.place != "link" and written not in known.paths:
        # Chinese runs straight into a path, with no space between.
        written = re.sub(r"^[^\x00-\x7f/\\]+[:：]?(?=[A-Za-z]|\.\.?/)", "", written)
    path = posixpath.normpath(written.replace("\\", "/"))
    actual = path if path in known.paths else known.by_lower_case.get(path.lower())
    if actual == path:
        if "\\" not in written:
            return None
        message = _("{written} has backslashes, which work only on Windows. Write {actual}.")
        return "reference-backslash", message.format(written=written, actual=actual)
    before = body[max(line_start(body, reference.start), reference.start - _CONTEXT) : reference.start]
    after = body[reference.end : min(line_end(body, reference.end), reference.end + _CONTEXT)]
    is_link, is_run = reference.place == "link", bool(_RUN_BY_COMMAND.search(before))
    if not is_link and not is_run and (_EXAMPLE_OR_OUTPUT.search(before) or _WRITTEN_BY_COMMAND.search(before)):
        return None
    if actual and (is_link or is_run or "/" in path or _READ_BY_AGENT.search(before)):
        message = _("The file is called {actual}, not {written}. On Linux the difference in case makes it missing.")
        return "reference-case", message.format(written=written, actual=actual)
    if actual or _PLACEHOLDER.search(path) or path.startswith("/"):
        return None
    first = path.partition("/")[0]
    if first == "..":
        if not (is_link or is_run):
            return None
        if os.path.exists(known.folder / path):
            message = _("{written} is outside the skill's folder, so it stays behind when the skill is installed.")
            return ("reference-outside", message.format(written=written)) if is_run else None
        message = _("{written} is outside the skill's folder, and is not there. Copy the file into the skill.")
        return "reference-outside", message.format(written=written)
    if is_link:
        meant = "." in posixpath.basename(path) or first in _SKILL_FOLDERS
    else:
        in_own_folder = "/" in path and first in _SKILL_FOLDERS and first in known.paths
        asked_for = is_run or (reference.place != "command" and _READ_BY_AGENT.search(before))
        meant = in_own_folder or ("/" in path and first in _SKILL_FOLDERS and bool(asked_for))
        meant = meant and not re.match(r"[`'\"]?\s*,?\s*\(?if\b", after)
    if not meant or os.path.exists(known.folder / path):
        return None
    return "reference-missing", _("{written} is not in the skill. Add the file, or correct the path.").format(
        written=written
    )
