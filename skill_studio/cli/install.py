"""`skill-studio install`."""

import argparse
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.cli.output import complain, one_line
from skill_studio.cli.sharing_reports import refusals_as_status
from skill_studio.hosts.targets import all_targets, targets_named
from skill_studio.library.discovery import skill_at
from skill_studio.sharing.installing import install, plan_installation, skills_folder
from skill_studio.sharing.vetting import described


@refusals_as_status
def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser("skill-studio install", description=_("Put a skill where an agent will find it."))
    parser.add_argument("skill", type=Path, metavar="SKILL", help=_("the skill's folder or its SKILL.md"))
    agents = ", ".join(target.id for target in all_targets().values() if target.project)
    parser.add_argument("--target", required=True, metavar="ID", help=_("the agent: {names}").format(names=agents))
    parser.add_argument("--project", type=Path, metavar="DIR", help=_("for this project only, and not for all"))
    parser.add_argument("--link", action="store_true", help=_("link to the skill, so that every edit applies at once"))
    parser.add_argument("--replace", action="store_true", help=_("replace a copy that is newer or has been edited"))
    options = parser.parse_args(words)

    targets = targets_named([options.target])
    parent = skills_folder(targets[0], options.project and options.project.expanduser())
    plan = plan_installation(skill_at(options.skill).folder, parent, targets, options.link)
    install(plan, options.replace, Progress())
    for note in [*map(described, plan.problems), *plan.left_out.notes]:
        complain(note)
    message = (
        _("{path} is up to date, fingerprint {fingerprint}")
        if plan.is_done
        else _("Installed {path}, fingerprint {fingerprint}")
    )
    print(one_line(message.format(path=plan.folder, fingerprint=plan.skill.fingerprint)))
