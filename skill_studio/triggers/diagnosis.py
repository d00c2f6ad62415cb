"""Why a phrase does not load a skill: the causes in the order in which an agent meets them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Finding, Severity
from skill_studio.hosts.listing import Budget, Listing
from skill_studio.hosts.places import why_not_found
from skill_studio.hosts.targets import Target
from skill_studio.triggers.estimator import CHOSEN_PROBABILITY
from skill_studio.triggers.playground import Playground, as_listed

STEPS_BEFORE_WORDING = 3
_MOST_RIVALS = 12


@dataclass(frozen=True)
class Step:
    question: str
    cause: str = ""  # with its remedy; "" when all is well
    can_be_overlooked: bool = False  # it is not about the wording, which can be judged all the same


def walk(
    playground: Playground,
    phrase: str,
    listing: Listing,
    target: Target,
    findings: Sequence[Finding],
    budget: Budget | None,
    overlooked: int = 0,
) -> list[Step]:
    """The steps up to the first cause. The first `overlooked` are taken as mended."""
    steps = []
    for index, step in enumerate(_steps(playground, phrase, listing, target, findings, budget)):
        steps.append(replace(step, can_be_overlooked=index < STEPS_BEFORE_WORDING))
        if step.cause and index >= overlooked:
            break
    return steps


def _steps(
    playground: Playground,
    phrase: str,
    listing: Listing,
    target: Target,
    findings: Sequence[Finding],
    budget: Budget | None,
) -> Iterator[Step]:
    agent, name = target.title, listing.name
    yield Step(_("Is it in a folder that {agent} reads?").format(agent=agent), why_not_found(target, listing.folder))
    refusals = [each.message for each in findings if each.severity is Severity.ERROR and target.id in each.targets]
    yield Step(_("Does {agent} accept the file?").format(agent=agent), " ".join(refusals[:3]))
    manual = _("It is manual-only. Set Manual only to No under More fields, or start it by typing /{name}.").format(
        name=name
    )
    yield Step(_("May the agent pick it unasked?"), manual if listing.is_hidden_by(target) else "")

    listed = replace(as_listed(listing, target, (), budget), manual_only=False)
    whole = replace(listed, description=listing.full_description)
    with playground.trying(whole):
        loads_whole = playground.rank(phrase).chosen == name
    with playground.trying(listed):
        ranking, reason = playground.rank(phrase), playground.estimator.explain(phrase, name)
        chosen, ahead = ranking.chosen, list(takewhile(name.__ne__, (score.name for score in ranking.scores)))
        with playground.without(*ahead[:_MOST_RIVALS]):
            loads_alone = playground.estimator.rank(phrase)[:1]
    cut = ""
    if loads_whole and chosen != name:
        cut = _(
            "{agent} shows only {count:,} characters of the description, and the words that matter come later. "
            "Move them forward."
        )
    elif chosen == name and budget and budget.is_over and target.listing.get("when_over") == "drops-descriptions":
        cut = _(
            "The list is over {agent}'s budget, so this skill may be listed by name alone. "
            "Shorten descriptions, or remove skills."
        )
    yield Step(_("Does its description reach the model?"), cut.format(agent=agent, count=len(listed.description)))
    excluded = (
        _("It says “{clause}”. Narrow that, or take it out.").format(clause=reason.clause)
        if reason and reason.excludes
        else ""
    )
    yield Step(_("Do its own words allow it?"), excluded if chosen != name else "")
    is_beaten = chosen not in (None, name) and [
        score.name for score in loads_alone if score.probability >= CHOSEN_PROBABILITY
    ] == [name]
    beaten = _("{rival} fits better. Tell the two apart with an exclusion, or make this description say more.").format(
        rival=chosen
    )
    yield Step(_("Is it safe from rivals?"), beaten if is_beaten else "")
    far = _(
        "The description says too little of what this phrase asks. Add the idea, in the words that users would say."
    )
    yield Step(_("Is the description near enough?"), far if chosen != name else "")
