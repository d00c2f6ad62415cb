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
from skill_studio.skill.edits import Edit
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
_COMMON_NAMES = ("skill.md", "readme.md", "agents.md", "claude.md", "changelog.md", "contributing.md")
_PLACEHOLDER = re.compile(
    r"[*{}<>$\[\]%]|\.\.\.|…|path/to/|(?i:(?:^|/)(?:(?:your|my)[-_]\w+|foo|bar|x{3,}|filename|name|file|username)[/.])"
    r"|/(?:LANG(?:UAGE)?|TOPIC|DOMAIN)\."
)
_ABSOLUTE = re.compile(r"/|~/|[A-Za-z]:/|file:")
_ON_ONE_MACHINE = re.compile(
    r"(?i)(?:file://)?/?(?:[a-z]:)?/(?:home|users)/(?!(?:claude|ubuntu|runner|node|app\w*|public|shared|user|you|me)/)[^/]+/"
    r"|[d-z]:/|~/(?:documents|desktop|downloads)/"
)
_NOT_MEANT = re.compile(
    r"\be\.g\.|\bfor (?:example|instance)\b|\bexamples?\W{0,3}:[^\n]*$|\bsuch as\b|\blike\b|\b(?:if|whether) (?:an? "
    r"|the )?`?$"
    r"|\ban? `?$|(?:\bits|'s|’s|\btheir)\s+`?$|(?<![本该此])技能的\s*`?$|例如|比如|示例"
    r"|\b(?:never|do not|don't|avoid) \w+ `?$|不要\w{0,3}\s*`?$|\b(?:user's|their|target) (?:project|repo)\b.*"
    r"|用户的?项目.*",
    re.IGNORECASE,
)
_OUTPUT = re.compile(
    r"\b(?:creat|writ|sav|generat|produc|stor)(?:e|es|ed|ing)\b|\b(?:add|put|output(?! format)|emit|export|append)s?\b"
    r"|\bwritten\b|\bgoes (?:to|in)|创建|生成|写入|保存|存到|导出|输出(?!格式)|新建",
    re.IGNORECASE,
)
_CONDITIONAL = re.compile(
    r"[`'\"]?\s*,?\s*\(?(?:(?:if|when) (?:it |one )?(?:exists|is present|present|available)|exists\b|\(optional"
    r"|如果存在)"
)
_WRITTEN_BY_COMMAND = re.compile(r"(?:>|-o|--out[\w-]*|--save[\w-]*|\btee|\btouch|\b(?:cp|mv) .*\S )[ =]*[\"']?$")
_READ_BY_AGENT = re.compile(
    r"\b(?:read|see|load|consult|refer to|open|run|follow|check|use|using|with|execute)\b"
    r"|参见|参考|阅读|读取|查看|详见|见|运行|执行|使用|按照|根据",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?]\s|[。！？|]|\n\s*(?:\n|[-*+] |\d+\. |#)")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+\.) ")
_WINDOWS_SHELLS = ("powershell", "pwsh", "cmd", "bat")
_CONTEXT = 160
_MOST_GUESSES = 10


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
        if verdict.rule is MISSING and first.path in judge.not_expected:
            continue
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


def _is_listed_as_output(body: str, start: int) -> bool:
    """In a list that a line such as "Create these files:" leads into."""
    *above, own = body[max(0, start - 4 * _CONTEXT) : start].split("\n")
    lead = next((line for line in reversed(above) if line.strip() and not _LIST_ITEM.match(line)), "")
    lead = _SENTENCE_END.split(lead.rstrip("* "))[-1]
    is_led = _LIST_ITEM.match(own) and lead.endswith((":", "：")) and not lead.startswith("#")
    return bool(is_led and _OUTPUT.search(lead) and not _READ_BY_AGENT.search(lead))


class _Judge:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._guesses = 0
        self.not_expected: set[str] = set()  # made by the instructions, or read only if they are there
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
        lead = re.match(r"(?:.*\.[A-Za-z]+)?[^\x00-\x7f]+:?(?=[A-Za-z]|\.\.?/)", reference.path)
        cut = lead.end() if lead else 0
        return Reference(reference.path[cut:], reference.start + cut, reference.end, reference.place)

    def verdict(self, reference: Reference) -> _Verdict | None:
        written = reference.path.replace("\\_", "_") if reference.place == "prose" else reference.path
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
            block = self._subject.code_at(reference.start) if "\\" in written else None
            is_slip = (
                "\\" in written and not (block and block.detail.lower() in _WINDOWS_SHELLS) and self._use(reference)
            )
            return _Verdict(BACKSLASH, message, right) if is_slip else None
        if not actual and (own := path.partition(f"skills/{self._folder.name}/")[2]) and not path.startswith(".."):
            # The skill's own file, by its path in a project.
            return (
                None
                if own in self.paths or not self._use(reference) or _PLACEHOLDER.search(own)
                else self._missing(own, "read")
            )
        first = path.partition("/")[0]
        if not (actual or reference.place == "link" or first == ".." or first in _SKILL_FOLDERS or first in self.paths):
            return None
        use = self._use(reference)
        if not use or (not actual and (_PLACEHOLDER.search(path) or ":" in path)):
            return None
        if actual:
            message = _("The file is called {right}, not {written}. On Linux, the difference in case makes it missing.")
            is_meant = (use != "named" or "/" in path) and (path.lower() not in _COMMON_NAMES or use == "linked")
            return _Verdict(CASE, message, right) if is_meant else None
        return self._outside(path, use) if first == ".." else self._missing(path, use)

    def _use(self, reference: Reference) -> str:
        """What the text does with the path: "linked", "run", "read" or only "named". "" for an example or an output."""
        body, start = self._body, reference.start
        before = body[max(0, start - _CONTEXT) : start]
        line, sentence = before.rpartition("\n")[2], _SENTENCE_END.split(before)[-1]
        if reference.place == "link":
            return "" if re.search(r"(?i)(?:\bas|\blike|e\.g\.,?|例如|写成):? *!?\[[^\]]*\]\($", line) else "linked"
        is_run = interpreter_before(line) or (
            reference.place == "command" and not line.strip() and reference.path.startswith("./")
        )
        if reference.place == "command" and not is_run:
            if _WRITTEN_BY_COMMAND.search(line):
                self.not_expected.add(reference.path)
                return ""
            # With nothing before it, it is a line of a folder's listing.
            return "" if not line.strip(" \t-") or re.search("[│├└#]", line) else "named"
        asked, unmeant, output = (
            [found.end() for found in pattern.finditer(sentence)][-1:]
            for pattern in (_READ_BY_AGENT, _NOT_MEANT, _OUTPUT)
        )
        # "Before you write the answer, read x.md": the verb nearest the path decides.
        is_made = output > asked or (not asked and _is_listed_as_output(body, start))
        if _CONDITIONAL.match(body, reference.end) or (is_made and not is_run):
            self.not_expected.add(reference.path)
            return ""
        return (
            ""
            if unmeant > asked and reference.place != "command"
            else "run"
            if is_run
            else "read"
            if asked
            else "named"
        )

    def _absolute(self, reference: Reference, path: str) -> _Verdict | None:
        parts = path.split("/")
        starts = (n for n in range(1, len(parts)) if n < len(parts) - 1 or parts[n - 1] == self._folder.name)
        own = next((tail for n in starts if (tail := "/".join(parts[n:])) in self.paths), "")
        is_personal = _ON_ONE_MACHINE.match(path) and not _PLACEHOLDER.search(path)
        if (
            not (own or is_personal)
            or re.search(r"[$<{*]", path)
            or self._use(reference) not in ("linked", "run", "read")
        ):
            return None
        if not own:
            return _Verdict(
                ABSOLUTE,
                _("{written} is an absolute path that other machines will not have. Copy the file into the skill."),
            )
        # After a change of folder, a relative path would no longer lead there.
        has_moved = re.search(r"\bcd ", self._body[max(0, reference.start - _CONTEXT) : reference.start])
        message = _("{written} is an absolute path, and works only where the skill lies just there. Write {right}.")
        return _Verdict(ABSOLUTE, message, own, is_sure=path.endswith(f"/{self._folder.name}/{own}") and not has_moved)

    def _outside(self, path: str, use: str) -> _Verdict | None:
        target = self._folder / path
        exists = os.path.exists(target)
        if use == "named":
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

        self._guesses += 1
        candidates = self._files[:300] if self._guesses <= _MOST_GUESSES else ()
        elsewhere = [file for file in candidates if posixpath.basename(file).lower() == name.lower()]
        near = elsewhere if len(elsewhere) == 1 else get_close_matches(path, candidates, 1, 0.9)
        if near and near[0] != "SKILL.md":
            return _Verdict(
                MISSING, _("{written} is not in the skill, but {right} is. Correct the path."), near[0], is_sure=False
            )
        return _Verdict(
            MISSING,
            _("{written} is not in the skill, so the agent will not find it. Add the file, or correct the path."),
        )
