"""Files that the instructions point to, and that the agent would not find."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.library.discovery import skill_holding
from skill_studio.library.fixes import Fix, replacing
from skill_studio.skill.commands import interpreter_before
from skill_studio.skill.edits import Edit, line_end, line_start
from skill_studio.skill.references import Reference

MISSING = Rule(
    "reference-missing",
    "A file that is linked, run or to be read is not there.",
    Severity.WARNING,
    "Points to the like-named file, when asked.",
)
CASE = Rule("reference-case", "The path's letter case differs from the file's.", Severity.WARNING, "Corrects it.")
BACKSLASH = Rule("reference-backslash", "The path has backslashes.", Severity.WARNING, "Corrects it.")
ABSOLUTE = Rule(
    "reference-absolute",
    "The path is into one person's home folder, or to the skill's own file from the root.",
    Severity.WARNING,
    "Makes it relative, if the file is in the skill.",
)
OUTSIDE = Rule(
    "reference-outside",
    "The path leaves the skill. A link to another skill that is there is only a hint.",
    Severity.WARNING,
)

_SKILL_FOLDERS = ("scripts", "references", "reference", "assets")
_PLACEHOLDER = re.compile(
    r"[*{}<>$\[\]%]|\.\.\.|…|(?:^|[/_-])(?:path/to|your|my|foo|bar|xxx+|filename|name|file|username|user|you|me)(?:[/_.-]|$)"
    r"|(?:^|/)example\.",
    re.IGNORECASE,
)
_ABSOLUTE = re.compile(r"/|~/|[A-Za-z]:/|file:")
_IN_A_HOME = re.compile(
    r"(?i)(?:file://)?/?(?:[a-z]:)?/(?:home|users)/(?!claude/|ubuntu/|runner/|node/|app|public/|shared/)[^/]+/"
)
_EXAMPLE_OR_OUTPUT = re.compile(
    r"\be\.g\.|\bfor (?:example|instance)\b|\bexamples?\W{0,3}:[^\n]*$|\bsuch as\b|\blike\b|\b(?:if|whether) (?:an? "
    r"|the )?`?$"
    r"|\b(?:creat|writ|sav|generat|produc|stor)(?:e|es|ed|ing)\b|\b(?:add|put|output|emit|export|append)s?\b|\bwritten\b"
    r"|\ban? `?$|(?:\bits|'s|’s|\btheir)\s+`?$|(?<![本该此])技能的\s*`?$|例如|比如|示例|创建|生成|写入|保存|输出|新建",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(
    r"[`'\"]?\s*,?\s*\(?(?:(?:if|when) (?:it |one )?(?:exists|is present|present|available)|exists\b|\(optional"
    r"|如果存在)"
)
_WRITTEN_BY_COMMAND = re.compile(r"(?:>|-o|--out[\w-]*|--save[\w-]*|\btee|\btouch)[ =]*[\"']?$")
_READ_BY_AGENT = re.compile(
    r"\b(?:read|see|load|consult|refer to|open|run|follow|check|use|execute)\b|参见|参考|阅读|读取|查看|详见|见|运行"
    r"|执行"
    r"|使用",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s|[。！？|]|\n\s*(?:\n|[-*+] |\d+\. |#)")
_CONTEXT = 160


@dataclass(frozen=True)
class _Verdict:
    rule: Rule
    message: str
    right: str = ""  # the path that was meant
    is_sure: bool = True
    least: Severity | None = None
    same_as: str = ""  # references with the same cause are one fault


def check(subject: Subject) -> Iterator[Fault]:
    """Most paths in a skill are examples, outputs or the user's own files, so each needs a reason to count."""
    judge = _Judge(subject)
    faults: dict[tuple[str, str], tuple[_Verdict, list[Reference]]] = {}
    for reference in sorted(subject.references, key=lambda reference: reference.start):
        if reference.path not in judge.paths and (verdict := judge.verdict(reference := judge.trimmed(reference))):
            faults.setdefault((verdict.rule.id, verdict.same_as or reference.path), (verdict, []))[1].append(reference)
    for verdict, references in faults.values():
        first = references[0]
        message = verdict.message.format(written=first.path, right=verdict.right)
        fix = _correction(subject, verdict, references) if verdict.right else None
        yield Fault(verdict.rule, message, subject.in_file(first.start, first.end), fix, least=verdict.least)


def _correction(subject: Subject, verdict: _Verdict, references: list[Reference]) -> Fix | None:
    edits = [
        Edit(
            *subject.in_file(each.start, each.end),
            verdict.right.replace(" ", "%20") if each.place == "link" else verdict.right,
        )
        for each in references
        if each.is_exact
    ]
    return (
        replacing(_("Write {word}").format(word=verdict.right), subject.text, edits, verdict.is_sure) if edits else None
    )


class _Judge:
    def __init__(self, subject: Subject) -> None:
        self._body = subject.body
        self._folder = subject.skill.folder
        self._files = subject.staged.files
        self.paths = {"."}
        for path in self._files:
            while path and path not in self.paths:
                self.paths.add(path)
                path = path.rpartition("/")[0]

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in sorted(self.paths)}

    def trimmed(self, reference: Reference) -> Reference:
        """Chinese runs straight into a path, with no space between."""
        if reference.place == "link" or reference.path.isascii():
            return reference
        lead = re.match(r"[^\x00-\x7f]+:?(?=[A-Za-z]|\.\.?/)", reference.path)
        cut = lead.end() if lead else 0
        return Reference(reference.path[cut:], reference.start + cut, reference.end, reference.place)

    def verdict(self, reference: Reference) -> _Verdict | None:
        written = reference.path
        slashed = written.replace("\\", "/")
        if "/" not in slashed and reference.place != "link" and slashed.lower() not in self._by_lower_case:
            return None
        if _ABSOLUTE.match(slashed):
            return self._absolute(reference, slashed)
        path = posixpath.normpath(slashed)
        actual = path if path in self.paths else self._by_lower_case.get(path.lower())
        right = ("./" if slashed.startswith("./") else "") + (actual or "")
        if actual == path:
            message = _("{written} has backslashes, which work only on Windows. Write {right}.")
            return _Verdict(BACKSLASH, message, right) if "\\" in written else None
        first = path.partition("/")[0]
        if not (actual or reference.place == "link" or first == ".." or first in _SKILL_FOLDERS or first in self.paths):
            return None
        use = self._use(reference)
        if not use or (not actual and (_PLACEHOLDER.search(path) or ":" in path)):
            return None
        if actual:
            message = _("The file is called {right}, not {written}. On Linux, the difference in case makes it missing.")
            is_meant = (use != "named" or "/" in path) and (
                path.lower() not in ("skill.md", "readme.md") or use == "linked"
            )
            return _Verdict(CASE, message, right) if is_meant else None
        return self._outside(path, use) if first == ".." else self._missing(path, use)

    def _use(self, reference: Reference) -> str:
        """What the text does with the path: "linked", "run", "read" or only "named". "" for an example or an output."""
        if reference.place == "link":
            return "linked"
        body, start = self._body, reference.start
        line = body[max(line_start(body, start), start - _CONTEXT) : start]
        if interpreter_before(line) or (
            reference.place == "command" and not line.strip() and reference.path.startswith("./")
        ):
            return "run"
        if reference.place == "command":
            return "" if _WRITTEN_BY_COMMAND.search(line) or re.search("[│├└#]", line) else "named"
        sentence = _SENTENCE_END.split(body[max(0, start - _CONTEXT) : start])[-1]
        after = body[reference.end : min(line_end(body, reference.end), reference.end + _CONTEXT)]
        asks, example = [*_READ_BY_AGENT.finditer(sentence)][-1:], [*_EXAMPLE_OR_OUTPUT.finditer(sentence)][-1:]
        # "Before you write the answer, read x.md": the verb nearest the path decides.
        if _CONDITIONAL.match(after) or (example and not (asks and asks[0].start() >= example[0].end())):
            return ""
        return "read" if asks else "named"

    def _absolute(self, reference: Reference, path: str) -> _Verdict | None:
        parts = path.split("/")
        tails = (
            "/".join(parts[index:])
            for index in range(1, len(parts))
            if index < len(parts) - 1 or parts[index - 1] == self._folder.name
        )
        own = next((tail for tail in tails if tail in self._files), "")
        if own and (not re.search(r"[$<{*]", path)) and self._use(reference):
            message = _("{written} is an absolute path, and works only where the skill lies just there. Write {right}.")
            return _Verdict(ABSOLUTE, message, own, is_sure=path.endswith(f"/{self._folder.name}/{own}"))
        if (
            _IN_A_HOME.match(path)
            and not _PLACEHOLDER.search(path)
            and self._use(reference) in ("linked", "run", "read")
        ):
            message = _(
                "{written} is an absolute path that other machines will not have. Copy the file into the skill."
            )
            return _Verdict(ABSOLUTE, message)
        return None

    def _outside(self, path: str, use: str) -> _Verdict | None:
        target = self._folder / path
        exists = os.path.exists(target)
        if use == "named" or (use == "read" and not exists and not path.endswith(".md")):
            return None
        if not exists:
            message = _("{written} is outside the skill's folder, and is not there. Copy the file into the skill.")
            return _Verdict(OUTSIDE, message, same_as=posixpath.dirname(path))
        plugin = next((above for above in self._folder.parents[:2] if os.path.isdir(above / ".claude-plugin")), None)
        if plugin and Path(os.path.normpath(target)).is_relative_to(plugin):
            message = _(
                "{written} is elsewhere in the plugin, so the skill works only when the whole plugin is installed."
            )
            return _Verdict(OUTSIDE, message, least=Severity.HINT, same_as="the plugin")
        if use != "run" and skill_holding(target / "x" if target.is_dir() else target):
            message = _("{written} is in another skill, so that one must be installed beside this one.")
            return _Verdict(OUTSIDE, message, least=Severity.HINT, same_as="other skills")
        message = _(
            "{written} is outside the skill's folder, so it stays behind when the skill is installed. Copy it in."
        )
        return _Verdict(OUTSIDE, message)

    def _missing(self, path: str, use: str) -> _Verdict | None:
        first, name = path.partition("/")[0], posixpath.basename(path)
        if use == "linked":
            is_meant = "." in name or first in _SKILL_FOLDERS
        else:
            # A project has folders such as scripts/ too, so a bare mention counts only if the skill has that folder.
            is_meant = use != "named" or first == "references" or (first in _SKILL_FOLDERS and first in self.paths)
        if not is_meant or os.path.exists(self._folder / path):
            return None
        from difflib import get_close_matches

        elsewhere = [file for file in self._files if posixpath.basename(file).lower() == name.lower()]
        near = elsewhere if len(elsewhere) == 1 else get_close_matches(path, self._files[:300], 1, 0.9)
        if near and near[0] != "SKILL.md":
            return _Verdict(
                MISSING, _("{written} is not in the skill, but {right} is. Correct the path."), near[0], is_sure=False
            )
        return _Verdict(
            MISSING,
            _("{written} is not in the skill, so the agent will not find it. Add the file, or correct the path."),
        )
