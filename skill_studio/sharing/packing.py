"""A skill as one zip file, in the form that claude.ai accepts."""

import io
import os
import re
import stat
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.checks.findings import Finding
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import Contents, LeftOut, contents_of, fingerprint, without_evals
from skill_studio.library.discovery import skill_at
from skill_studio.library.files import read_skill, real_path
from skill_studio.sharing.vetting import Unfit, errors_in, keys_in, problems_of
from skill_studio.skill.versions import version_in

UPLOAD = "claude-upload"
_UNIX = 3


@dataclass(frozen=True)
class Package:
    name: str  # of the one folder in it
    file_name: str  # the usual one
    contents: Contents
    left_out: LeftOut
    problems: list[Finding]
    keys: list[str]
    fingerprint: str

    @property
    def obstacles(self) -> list[str]:
        return self.keys + errors_in(self.problems)


def plan_package(folder: Path, target: Target, output: Path | None = None) -> Package:
    skill, left_out = read_skill(skill_at(folder)), LeftOut()
    name, version = (
        re.sub(r"[^\w.+-]+", "-", text).strip("-.")[:64] for text in (skill.name, version_in(skill.frontmatter))
    )
    name = name or "skill"
    earlier = re.compile(rf"{re.escape(name)}(?:-v?\d[^/]*)?\.zip")
    real_folder, real_output = real_path(folder), output and real_path(output)
    contents = {
        file: content
        for file, content in without_evals(contents_of(folder, left_out)).items()
        if not earlier.fullmatch(file) and real_folder / file != real_output
    }
    # Those are reported once, as keys.
    problems = [each for each in problems_of(folder, (target,), contents) if each.rule != "pasted-key"]
    file_name = f"{name}-{version}.skill" if version else f"{name}.skill"
    return Package(name, file_name, contents, left_out, problems, list(keys_in(contents)), fingerprint(contents))


def write_package(package: Package, output: Path, progress: Progress) -> None:
    """It replaces an earlier package, and no other kind of file."""
    if package.obstacles:
        raise Unfit(_("{name} was not packed:").format(name=package.name), package.obstacles)
    if output.is_file() and output.stat().st_size and not zipfile.is_zipfile(output):
        raise StudioError(_("{path} exists and is not a package, so it was left alone.").format(path=output))
    buffer = io.BytesIO()
    progress.begin(len(package.contents))
    try:
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in package.contents.items():
                data, entry = content.read(), zipfile.ZipInfo(f"{package.name}/{name}", time.localtime()[:6])
                entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | _mode(content.mode, data)) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
                progress.step()
        output.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(output, buffer.getvalue())
    except UnicodeEncodeError:
        raise StudioError(
            _("The name of {file} is not valid text. Rename the file.").format(file=ascii(name))
        ) from None
    except OSError as error:
        raise StudioError(_("{path} could not be written: {cause}.").format(path=output, cause=cause(error))) from None


def _mode(mode: int, data: bytes) -> int:
    """Windows has no execute bit to keep, so there a #! line stands for it."""
    return (0o755 if data.startswith(b"#!") else 0o644) if os.name == "nt" else mode
