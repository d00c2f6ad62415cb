"""A skill among its neighbours."""

from collections.abc import Iterator

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.places import place_for
from skill_studio.hosts.targets import Target

DUPLICATE = Rule(
    "duplicate-name",
    "An agent would see two different skills with one name. Identical copies do not count.",
    Severity.WARNING,
)
BUDGET = Rule(
    "list-over-budget",
    "The skills that an agent sees together pass its budget. Shown on the three longest descriptions.",
)


def check(subject: Subject) -> Iterator[Fault]:
    if not subject.shelves:
        return
    skill = subject.skill
    clashes = {target: others for target in subject.targets if (others := subject.shelves.namesakes(skill, target))}
    if clashes:
        target = next((each for each in clashes if each.same_name), next(iter(clashes)))
        other = clashes[target][0]
        here, there = place_for(target, skill.folder.parent), place_for(target, other.parent)
        if (
            here
            and there
            and (here.project is None) != (there.project is None)
            and target.same_name in ("user", "project")
        ):
            wins = (here.project is None) == (target.same_name == "user")
            outcome = (
                _("{agent} uses this one, and never the other.")
                if wins
                else _("{agent} uses that one, and never this one.")
            )
        else:
            outcome = _outcome_of_a_tie(target)
        message = _("Another skill has the same name: {path}. {outcome} Rename one of them.")
        message = message.format(path=shorten(other), outcome=outcome.format(agent=target.title))
        yield Fault(DUPLICATE, message, subject.span_of("name"), affects=frozenset(each.id for each in clashes))
    for target in subject.targets:
        crowd = subject.shelves.crowd(skill.folder, target)
        if crowd and crowd.budget.is_over and skill.folder in crowd.longest:
            message = _(
                "The list of skills has {used:,} characters, over {agent}'s usual budget of {limit:,}, so "
                "{consequence}. "
                "This description is among the longest: shorten it, or remove skills that you do not use."
            )
            budget = crowd.budget
            message = message.format(
                used=budget.used, agent=budget.target, limit=budget.limit, consequence=budget.consequence
            )
            yield Fault(BUDGET, message, subject.span_of("description"))
            return


def _outcome_of_a_tie(target: Target) -> str:
    if target.same_name == "both":
        return _("{agent} lists both, and the model cannot tell them apart by name.")
    return _("An agent keeps only one of them.")
