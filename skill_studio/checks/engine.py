"""Running the rules, and weighing each fault against the chosen targets."""

from collections.abc import Callable, Iterable

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Finding, Severity
from skill_studio.checks.rules import fields, references, skill_file, yaml_slips
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import Target, all_targets
from skill_studio.skill.edits import line_number

_RULES: tuple[Callable[[Subject], Iterable[Fault]], ...] = (
    skill_file.check,
    yaml_slips.check,
    fields.check,
    references.check,
)


def check_skill(subject: Subject) -> tuple[Finding, ...]:
    """The skill's findings, worst first."""
    findings = [_weigh(fault, subject) for rule in _RULES for fault in rule(subject)]
    return tuple(sorted(findings, key=lambda finding: (finding.severity.rank, finding.line or 0)))


def _weigh(fault: Fault, subject: Subject) -> Finding:
    known_as = fault.counts_as or fault.rule

    def minding(targets: Iterable[Target], consequence: str) -> list[Target]:
        affected = (target for target in targets if fault.affects is None or target.id in fault.affects)
        return [target for target in affected if known_as in getattr(target, consequence)]

    refusing, suffering = minding(subject.targets, "refuses"), minding(subject.targets, "suffers")
    severity = Severity.ERROR if refusing else Severity.WARNING if suffering else Severity.HINT
    message, concerned = fault.message, refusing or suffering
    if fault.at_least.rank < severity.rank:
        severity, concerned = fault.at_least, list(subject.targets)
    elif agents := [target for target in refusing if target.id != "spec"]:
        message += " " + _("It will not load in {agents}.").format(agents=_listed(agents))
    elif not concerned and (others := minding(all_targets().values(), "refuses")):
        concerned = others
        message += " " + _("It would not load in {agents}.").format(agents=_listed(others))
    skill = subject.skill
    line = line_number(skill.text, fault.span[0]) if fault.span else None
    return Finding(fault.rule, severity, skill.file_name, line, fault.span, message, tuple(t.id for t in concerned))


def _listed(targets: list[Target]) -> str:
    *others, last = (_(target.label) for target in targets)
    return _("{others} or {last}").format(others=_(", ").join(others), last=last) if others else last
