"""The formats in which `check` prints its findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.i18n import _, ngettext
from skill_studio.checks.findings import Finding, Severity, count
from skill_studio.cli.output import one_line, print_json, printable


@dataclass(frozen=True)
class Checked:
    folder: Path
    name: str
    description: str
    findings: tuple[Finding, ...]
    fixed: tuple[Finding, ...]
    trouble: str  # why the fixes could not be written


def _as_text(skills: Sequence[Checked], with_hints: bool) -> None:
    for skill in skills:
        labelled = [(_("fixed"), finding) for finding in skill.fixed]
        labelled += [(finding.severity.word, finding) for finding in skill.findings if with_hints or finding.is_problem]
        for word, finding in labelled:
            place = str(_from_here(skill.folder / finding.file)) + (f":{finding.line}" if finding.line else "")
            print(one_line(f"{place}: {word}: {finding.message} [{finding.rule}]"))
    findings = [finding for skill in skills for finding in skill.findings]
    summary = (
        _("{skills} checked: {errors}, {warnings}, {hints}.")
        if with_hints
        else _("{skills} checked: {errors}, {warnings}.")
    )
    errors, warnings, hints = (count(findings, severity) for severity in Severity)
    print(
        summary.format(
            skills=ngettext("{count:,} skill", "{count:,} skills", len(skills)).format(count=len(skills)),
            errors=ngettext("{count:,} error", "{count:,} errors", errors).format(count=errors),
            warnings=ngettext("{count:,} warning", "{count:,} warnings", warnings).format(count=warnings),
            hints=ngettext("{count:,} hint", "{count:,} hints", hints).format(count=hints),
        )
    )
    if fixable := sum(finding.is_fixable for finding in findings):
        print(_("--fix would repair {count:,}.").format(count=fixable))
    if not with_hints:
        print(_("--hints lists the hints."))


def _as_json(skills: Sequence[Checked], _with_hints: bool) -> None:
    def described(finding: Finding) -> dict[str, object]:
        keys = ("rule", "severity", "file", "line", "message", "targets")
        return {key: getattr(finding, key) for key in keys} | {"fixable": finding.is_fixable}

    print_json(
        {
            "skills": [
                {
                    "path": str(skill.folder),
                    "name": skill.name,
                    "description": skill.description,
                    "findings": [described(finding) for finding in skill.findings],
                    "fixed": [described(finding) for finding in skill.fixed],
                }
                for skill in skills
            ]
        }
    )


def _as_github(skills: Sequence[Checked], with_hints: bool) -> None:
    """Workflow commands, which GitHub shows as notes on the lines of a pull request."""

    def escaped(text: str, signs: str = "") -> str:
        return printable(text.translate({ord(sign): f"%{ord(sign):02X}" for sign in f"%\r\n{signs}"}))

    for skill in skills:
        for finding in (finding for finding in skill.findings if with_hints or finding.is_problem):
            level = "notice" if finding.severity is Severity.HINT else finding.severity
            file = escaped(_from_here(skill.folder / finding.file).as_posix(), ":,")
            line = f",line={finding.line}" if finding.line else ""
            print(f"::{level} file={file}{line},title={finding.rule}::{escaped(finding.message)}")


def _from_here(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


REPORTS: dict[str, Callable[[Sequence[Checked], bool], None]] = {
    "text": _as_text,
    "json": _as_json,
    "github": _as_github,
}
