"""Bringing in skills from a folder, a package or an address: looked at first, then put in place."""

import os
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _, ngettext
from skill_studio.app.progress import Progress
from skill_studio.checks.findings import Finding
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import (
    Contents,
    LeftOut,
    contents_of,
    evals_in,
    fingerprint,
    require_within_limits,
    some_of,
)
from skill_studio.library.discovery import FoundSkill, folder_of, is_link, scan
from skill_studio.library.files import read_skill, real_path
from skill_studio.library.history import take_snapshot
from skill_studio.library.naming import folder_for
from skill_studio.library.placing import place_new, place_over, write_contents
from skill_studio.running.interpreters import is_script
from skill_studio.running.setups import mark_imported
from skill_studio.sharing import downloads
from skill_studio.sharing.archives import contents_in_archive, link_refusal
from skill_studio.sharing.vetting import NeedsConsent, problems_of
from skill_studio.skill.names import is_skill_file
from skill_studio.skill.versions import version_in


@dataclass(frozen=True)
class Arrival:
    name: str  # of its folder
    description: str
    version: str
    contents: Contents
    scripts: list[str]
    problems: list[Finding]
    left_out: LeftOut
    fingerprint: str

    @property
    def summary(self) -> str:
        count = len(self.contents)
        text = ngettext(
            "{count:,} file, fingerprint {fingerprint}", "{count:,} files, fingerprint {fingerprint}", count
        )
        version = _("version {version}").format(version=self.version) + " · " if self.version else ""
        return version + text.format(count=count, fingerprint=self.fingerprint)

    def state_in(self, into: Path) -> str:
        """Whether its place there is "free", holds the "same" skill, or is "taken"."""
        folder = place_in(into, self.name)
        if not os.path.lexists(folder):
            return "free"
        try:
            return "same" if folder.is_dir() and fingerprint(contents_of(folder)) == self.fingerprint else "taken"
        except StudioError:
            return "taken"


class Delivery:
    """The skills in a source. An archive is unpacked into a temporary folder, which `close` removes."""

    def __init__(self, source: str, targets: tuple[Target, ...], progress: Progress) -> None:
        self.arrivals: list[Arrival] = []
        self.notes: list[str] = []
        self.title = downloads.shown_address(source) if downloads.is_address(source) else source
        self._scratch = tempfile.TemporaryDirectory(prefix="skill-studio-", ignore_cleanup_errors=True)
        try:
            self._survey(self._folder_with(source, progress), targets, progress)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._scratch.cleanup()

    def _folder_with(self, source: str, progress: Progress) -> Path:
        if downloads.is_address(source):
            file = Path(self._scratch.name, "download")
            download = downloads.fetch(source, file, progress)
            return self._unpacked(file, download.name, download.inner, progress)
        path = Path(source).expanduser()
        if path.is_file() and not is_skill_file(path.name):
            return self._unpacked(path, path.stem, None, progress)
        return folder_of(path)

    def _unpacked(self, file: Path, name: str, inner: str | None, progress: Progress) -> Path:
        def is_wanted(entry: str) -> bool:
            return not inner or entry.partition("/")[2].startswith(f"{inner}/")

        folder = Path(self._scratch.name, "unpacked", "top")
        try:
            folder.mkdir(parents=True)
            with zipfile.ZipFile(file) as archive:
                contents = contents_in_archive(archive, self.title, is_wanted)
                # A repository's archive wraps it in a folder named after the branch.
                unwrapped = (
                    contents if inner is None else {entry.partition("/")[2]: each for entry, each in contents.items()}
                )
                write_contents(folder, unwrapped, progress)
            if top := next((found for found in scan(folder).skills if found.folder == folder), None):
                own_name = read_skill(top).frontmatter.text("name").strip()
                return folder.rename(_usable_folder(folder.parent, own_name, name))
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise StudioError(_("{name} is not a zip file, or it is damaged.").format(name=self.title)) from None
        except OSError as error:
            message = _("{name} could not be unpacked: {cause}.")
            raise StudioError(message.format(name=self.title, cause=cause(error))) from None
        return folder

    def _survey(self, root: Path, targets: tuple[Target, ...], progress: Progress) -> None:
        search = scan(root)
        if search.trouble:
            raise StudioError(search.trouble[0])
        folders = {found.folder for found in search.skills}
        outermost = [found for found in search.skills if folders.isdisjoint(found.folder.parents)]
        if not outermost:
            raise StudioError(_("There is no SKILL.md in or below {path}.").format(path=self.title))
        progress.begin(len(outermost))
        by_name: dict[str, Arrival] = {}
        files = size = 0
        for found in outermost:
            if not real_path(found.folder).is_relative_to(real_path(root)):
                raise link_refusal(found.folder.relative_to(root).as_posix())
            arrival = _arrival(found, targets)
            files, size = files + len(arrival.contents), size + sum(each.size for each in arrival.contents.values())
            require_within_limits(self.title, files, size)
            if by_name.setdefault(arrival.name.lower(), arrival).fingerprint != arrival.fingerprint:
                message = _(
                    "{path} is left out, since another skill here has the same name. "
                    "Unpack the source, and import that folder."
                )
                self.notes.append(message.format(path=found.folder.relative_to(root).as_posix()))
            progress.step()
        self.arrivals = list(by_name.values())


def _usable_folder(parent: Path, *names: str) -> Path:
    for name in names:
        try:
            return folder_for(parent, name[:64].lstrip("./\\-"))
        except StudioError:
            continue
    return parent / "skill"


def _arrival(found: FoundSkill, targets: tuple[Target, ...]) -> Arrival:
    folder, left_out = found.folder, LeftOut()
    contents = contents_of(folder, left_out)
    if not real_path(found.file).is_relative_to(real_path(folder)):
        left_out.links.append(found.file_name)
    if left_out.links:
        raise link_refusal(f"{folder.name}/{left_out.links[0]}")
    skill = read_skill(found)
    return Arrival(
        folder.name,
        skill.description,
        version_in(skill.frontmatter),
        contents,
        [file for file in contents if is_script(folder, file)],
        problems_of(folder, targets, contents, own=False),
        left_out,
        fingerprint(contents),
    )


def place_in(into: Path, name: str) -> Path:
    """A folder whose name differs only in case is the same one on Windows and macOS."""
    if os.path.lexists(into / name) or not into.is_dir():
        return into / name
    return into / next((other for other in os.listdir(into) if other.lower() == name.lower()), name)


def bring_in(arrivals: Sequence[Arrival], into: Path, replace: bool, progress: Progress) -> list[Path]:
    """Returns their folders. Without `replace`, one skill in the way stops all."""
    states = {arrival.name: arrival.state_in(into) for arrival in arrivals}
    for name in states:
        require_replaceable(place_in(into, name))
    if not replace and (taken := [name for name, state in states.items() if state == "taken"]):
        message = _("{folder} already has {names}, with other contents. Nothing was imported.")
        raise NeedsConsent(message.format(folder=into, names=some_of(taken)))
    for arrival in (arrival for arrival in arrivals if states[arrival.name] != "same"):
        folder = place_in(into, arrival.name)
        if states[arrival.name] == "free" or is_link(folder):
            place_new(folder, arrival.contents, progress)
            mark_imported(folder)
        else:
            mark_imported(folder)
            # A package has no evals/, which is no reason to lose the phrases that were saved here.
            place_over(folder, evals_in(contents_of(folder)) | dict(arrival.contents), "replace", progress)
        take_snapshot(folder, "import")
    return [place_in(into, arrival.name) for arrival in arrivals]


def require_replaceable(folder: Path) -> None:
    """Only a skill gives way to a skill, and not a file or a folder of other things that has its name."""
    if folder.exists() and not is_link(folder):
        names = os.listdir(folder) if folder.is_dir() else [folder.name]
        if names and not any(map(is_skill_file, names)):
            raise StudioError(
                _("{path} is in the way, and is not a skill. Move or rename it first.").format(path=folder)
            )
