"""Copying or linking a skill into a folder that an agent reads."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.atomic import temporary_in
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.app.private import is_private
from skill_studio.app.progress import Progress
from skill_studio.checks.findings import Finding
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import LeftOut, contents_of, evals_in, some_of
from skill_studio.library.discovery import files_of, is_link
from skill_studio.library.files import real_path
from skill_studio.library.history import take_snapshot
from skill_studio.library.operations import move_to_trash
from skill_studio.library.placing import place_new, place_over
from skill_studio.running.setups import mark_imported, untried_imports
from skill_studio.sharing.copies import Copy, Relation, compared, copy_at, place_of, record_install
from skill_studio.sharing.importing import place_in, require_replaceable
from skill_studio.sharing.vetting import NeedsConsent, Unfit, errors_in, problems_of


@dataclass(frozen=True)
class Installation:
    skill: Copy
    folder: Path
    link: bool
    there: Copy | None  # what is in its place now
    problems: list[Finding]
    left_out: LeftOut
    displaced: list[str]  # the private files of a copy that would give way to a link

    @property
    def is_done(self) -> bool:
        return self.there is not None and self.there.relation in (Relation.LINKED, None if self.link else Relation.SAME)

    @property
    def loss(self) -> str:
        """What going on would replace, if that needs the user's word."""
        if self.displaced and not self.is_done:
            message = _("The copy in {path} would go to the trash with its private files: {files}")
            return message.format(path=shorten(self.folder.parent), files=some_of(self.displaced))
        if not self.there or self.there.is_untouched:
            return ""
        if self.there.relation is Relation.NEWER:
            message = _("The copy in {path} is newer than this skill.")
        elif self.there.relation is Relation.OLDER:
            message = _("The copy in {path} has an older version, but may have been edited.")
        else:
            message = _("The copy in {path} has been edited, or is another skill of that name.")
        return message.format(path=shorten(self.folder.parent))


def skills_folder(target: Target, project: Path | None) -> Path:
    if not target.project:
        message = _("{agent} reads no folder on this machine. To upload a skill, pack it.")
        raise StudioError(message.format(agent=target.title))
    if project and not project.is_dir():
        raise StudioError(_("The project folder {path} does not exist.").format(path=project))
    return project.absolute() / target.project[0] if project else target.home_folder(target.user[0])


def plan_installation(
    skill: Path, parent: Path, targets: tuple[Target, ...], link: bool = False, name: str = ""
) -> Installation:
    folder, left_out = place_in(parent, name or skill.name), LeftOut()
    place, source = place_of(folder), real_path(skill)
    if place != source and (place.is_relative_to(source) or source.is_relative_to(place)):
        raise StudioError(_("A skill cannot be installed inside itself, or over a folder that holds it."))
    require_replaceable(folder)
    displaced = [file for file in files_of(folder) if is_private(file)] if link and not is_link(folder) else []
    contents, own = contents_of(skill, left_out), copy_at(skill)
    there = compared(own, folder) if folder.exists() else None
    problems = problems_of(skill, targets, None if link else contents)
    return Installation(own, folder, link, there, problems, LeftOut() if link else left_out, displaced)


def install(plan: Installation, replace: bool, progress: Progress) -> None:
    skill, folder = plan.skill.folder, plan.folder
    if errors := errors_in(plan.problems):
        raise Unfit(_("{name} was not installed, since it would not load:").format(name=skill.name), errors)
    if plan.there != (compared(plan.skill, folder) if folder.exists() else None) or plan.skill != copy_at(skill):
        raise StudioError(_("{name} has been changed since, so it was left alone.").format(name=folder.name))
    if plan.loss and not replace:
        raise NeedsConsent(plan.loss)
    if not plan.is_done:
        take_snapshot(skill, "install", note=shorten(folder.parent))
        if plan.link:
            make_link(real_path(skill), folder)
        elif not plan.there or is_link(folder):
            place_new(folder, contents_of(skill), progress)
        else:
            # Saved phrases are outside the fingerprint, so the copy's may be its own.
            place_over(folder, contents_of(skill) | evals_in(contents_of(folder)), "replace", progress)
        if untried_imports([skill]):
            mark_imported(folder)
    if place_of(folder) != real_path(skill):
        record_install(plan.skill, folder)


def make_link(source: Path, folder: Path) -> None:
    """The link is made first, under another name, so that a system that refuses links loses no copy."""
    temporary = temporary_in(folder.parent)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            import _winapi

            # A symbolic link needs a privilege there, and a junction does not.
            _winapi.CreateJunction(str(source), str(temporary))
        else:
            temporary.symlink_to(source)
        try:
            if is_link(folder):
                folder.unlink()
            elif folder.exists():
                take_snapshot(folder, "replace")
                move_to_trash(folder)
            temporary.rename(folder)
        finally:
            if os.path.lexists(temporary):
                temporary.unlink()
    except OSError as error:
        raise StudioError(_("The link could not be made: {cause}.").format(cause=cause(error))) from None
