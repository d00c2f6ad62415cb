"""Running the rules, and weighing each fault against the chosen targets."""

from collections.abc import Iterable

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Finding, Rule, Severity
from skill_studio.checks.rules import (
    description_coaching,
    field_types,
    fields,
    folder,
    hidden_text,
    instruction_coaching,
    keys,
    library,
    references,
    rewriting,
    script_needs,
    scripts,
    skill_file,
    tools,
    yaml_losses,
    yaml_slips,
)
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import Target, all_targets, listed
from skill_studio.skill.edits import line_number

# Hints are shown in this order, so the most useful families come first.
FAMILIES = (
    *(skill_file, yaml_slips, yaml_losses, fields, description_coaching, field_types, references, rewriting, tools),
    *(scripts, script_needs, hidden_text, library, instruction_coaching, folder, keys),
)
_MOST_OF_ONE_RULE = 100


def rules_of(family: object) -> list[Rule]:
    return [rule for rule in vars(family).values() if isinstance(rule, Rule)]


def check_skill(subject: Subject, coaching: bool = True) -> tuple[Finding, ...]:
    """The skill's findings: errors and warnings by place, then hints with the most useful first.

    Coaching gives only hints, and takes a fifth of the time, so it can be left out where hints are not shown.
    """
    # What is said about unreadable text would be about the garbling.
    families = FAMILIES if skill_file.is_legible(subject.skill) else (skill_file,)
    findings: list[Finding] = []
    counts: dict[str, int] = {}
    for family in (each for each in families if coaching or each not in (description_coaching, instruction_coaching)):
        for fault in family.check(subject):
            counts[fault.rule.id] = counts.get(fault.rule.id, 0) + 1
            if counts[fault.rule.id] > _MOST_OF_ONE_RULE:
                break
            findings.append(_weigh(fault, subject))
    return tuple(sorted(findings, key=lambda finding: _order(finding, subject)))


def _order(finding: Finding, subject: Subject) -> tuple[int, str, int]:
    if finding.severity is Severity.HINT:
        return finding.severity.rank, "", 0
    return finding.severity.rank, "" if finding.file == subject.skill.file_name else finding.file, finding.line or 0


def _weigh(fault: Fault, subject: Subject) -> Finding:
    known_as = fault.counts_as or fault.rule.counts_as or fault.rule.id
    least = fault.least or fault.rule.least

    def affected(targets: Iterable[Target]) -> list[Target]:
        return [target for target in targets if fault.affects is None or target.id in fault.affects]

    chosen = affected(subject.targets)
    refusing = [target for target in chosen if known_as in target.refuses and target.id not in fault.spares]
    suffering = [target for target in chosen if known_as in target.suffers]
    severity = Severity.ERROR if refusing else Severity.WARNING if suffering else Severity.HINT
    message, minding = fault.message, refusing or suffering
    if least.rank <= severity.rank and least is not Severity.HINT:
        severity, minding = least, chosen
    if agents := [target for target in refusing if target.id != "spec"]:
        message += " " + _("It will not load in {agents}.").format(agents=listed(agents))
    elif severity is Severity.HINT and (
        others := [t for t in affected(all_targets().values()) if known_as in t.refuses]
    ):
        minding = others
        message += " " + _("It would not load in {agents}.").format(agents=listed(others))
    file, line = fault.file or subject.skill.file_name, None
    if fault.span:
        stored = subject.staged.stored(fault.file) if fault.file else subject.skill.stored
        line = line_number(stored.text, fault.span[0]) if stored else None
    ids = tuple(target.id for target in minding)
    everywhere = (
        each.id for each in affected(all_targets().values()) if least is Severity.ERROR or known_as in each.refuses
    )
    return Finding(
        fault.rule.id,
        severity,
        file,
        line,
        fault.span,
        message,
        ids,
        fault.fix,
        fault.rule.id in subject.silenced,
        frozenset(everywhere) - fault.spares,
    )
