"""What `trigger` and `test` share: the choice of engine, and the library as it ranks."""

import argparse
from collections.abc import Sequence
from functools import cache

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.hosts.listing import Listing, budget_of
from skill_studio.hosts.targets import Target
from skill_studio.library.preferences import preferences_for
from skill_studio.skill.model import Skill
from skill_studio.triggers.meaning.store import is_installed
from skill_studio.triggers.playground import Playground, as_listed


def add_engine_option(parser: argparse.ArgumentParser) -> None:
    help_text = _(
        "how to decide; meaning is the default once download-model has fetched its model, and llm asks a real one"
    )
    parser.add_argument("--engine", choices=["words", "meaning", "llm"], help=help_text)
    group = parser.add_argument_group(_("for --engine llm; without these it uses the window's connection"))
    group.add_argument("--provider", choices=["openai", "anthropic"], help=_("the protocol that the server speaks"))
    group.add_argument("--base-url", metavar="ADDRESS", help=_("the server; its key is read from SKILL_STUDIO_API_KEY"))
    group.add_argument("--model", metavar="NAME", help=_("the model's name on that server"))
    group.add_argument(
        "--runs", type=int, choices=range(1, 21), default=3, metavar="N", help=_("runs of each phrase; 3 by default")
    )


def require_engine_options_agree(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.engine != "llm" and (options.provider or options.base_url or options.model):
        parser.error(_("--provider, --base-url and --model need --engine llm"))


def playground_for(skills: Sequence[Skill], engine: str | None, target: Target | None = None) -> Playground:
    """With a target, the list is first cut as that agent would cut it."""
    encoder = None
    if engine == "meaning" and not is_installed():
        raise StudioError(_("The meaning model is not on this machine. Fetch it with: skill-studio download-model"))
    if engine == "meaning" or (engine is None and is_installed()):
        from skill_studio.triggers.meaning.encoder import Encoder

        try:
            encoder = Encoder()
        except StudioError as error:
            if engine:
                raise
            complain(_("{problem} Going on with --engine words.").format(problem=error))
    listings = [Listing.of(skill) for skill in skills if not target or _loads_in(skill, target)]
    budget = budget_of(listings, target) if target else None
    targets_in = cache(lambda parent: preferences_for(parent).targets)
    playground = Playground(encoder)
    for listing in listings:
        playground.put(as_listed(listing, target, targets_in(listing.folder.parent), budget))
    return playground


def _loads_in(skill: Skill, target: Target) -> bool:
    from skill_studio.checks.engine import check_skill
    from skill_studio.checks.findings import Severity
    from skill_studio.checks.subject import Subject
    from skill_studio.library.discovery import FoundSkill
    from skill_studio.library.staging import StagedSkill

    findings = check_skill(Subject(StagedSkill(FoundSkill(skill.folder, skill.file_name)), (target,)), coaching=False)
    return all(finding.severity is not Severity.ERROR for finding in findings)
