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


def _as_text(skills: Sequence[Checked]) -> None:
    words = {Severity.ERROR: _("error"), Severity.WARNING: _("warning"), Severity.HINT: _("hint")}
    for skill in skills:
        for finding in skill.findings:
            place = str(_from_here(skill.folder / finding.file)) + (f":{finding.line}" if finding.line else "")
            print(one_line(f"{place}: {words[finding.severity]}: {finding.message} [{finding.rule}]"))
    findings = [finding for skill in skills for finding in skill.findings]
    errors, warnings, hints = (count(findings, severity) for severity in Severity)
    print(
        _("{skills} checked: {errors}, {warnings}, {hints}.").format(
            skills=ngettext("{count:,} skill", "{count:,} skills", len(skills)).format(count=len(skills)),
            errors=ngettext("{count:,} error", "{count:,} errors", errors).format(count=errors),
            warnings=ngettext("{count:,} warning", "{count:,} warnings", warnings).format(count=warnings),
            hints=ngettext("{count:,} hint", "{count:,} hints", hints).format(count=hints),
        )
    )


def _as_json(skills: Sequence[Checked]) -> None:
    def described(finding: Finding) -> dict[str, object]:
        keys = ("rule", "severity", "file", "line", "message", "targets")
        return {key: getattr(finding, key) for key in keys} | {"fixable": False}

    print_json(
        {
            "skills": [
                {
                    "path": str(skill.folder),
                    "name": skill.name,
                    "description": skill.description,
                    "findings": [described(finding) for finding in skill.findings],
                }
                for skill in skills
            ]
        }
    )


def _as_github(skills: Sequence[Checked]) -> None:
    """Workflow commands, which GitHub shows as notes on the lines of a pull request."""

    def escaped(text: str, signs: str = "") -> str:
        return printable(text.translate({ord(sign): f"%{ord(sign):02X}" for sign in f"%\r\n{signs}"}))

    for skill in skills:
        for finding in skill.findings:
            level = "notice" if finding.severity is Severity.HINT else finding.severity
            file = escaped(_from_here(skill.folder / finding.file).as_posix(), ":,")
            line = f",line={finding.line}" if finding.line else ""
            print(f"::{level} file={file}{line},title={finding.rule}::{escaped(finding.message)}")


def _from_here(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


REPORTS: dict[str, Callable[[Sequence[Checked]], None]] = {"text": _as_text, "json": _as_json, "github": _as_github}
