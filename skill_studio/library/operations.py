"""Adding, renaming and deleting the files of a skill. Nothing here overwrites a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _

# Skills travel between systems, so Windows's rules for names hold everywhere.
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def path_inside(folder: Path, typed: str) -> Path:
    """The path in `folder` for a name that the user typed, with either kind of slash."""
    parts = [part.strip() for part in typed.strip().replace("\\", "/").removeprefix("./").split("/")]
    if not parts[-1]:
        raise StudioError(_("Type a name."))
    if any(part in ("", ".", "..") for part in parts):
        raise StudioError(_("“{name}” must be a path inside {folder}.").format(name=typed, folder=folder.name))
    if sign := _FORBIDDEN.search(typed):
        raise StudioError(_("A name cannot hold {sign}, which Windows forbids.").format(sign=repr(sign[0])))
    if any(_RESERVED.fullmatch(part) or part.endswith(".") for part in parts):
        raise StudioError(_("Windows does not allow the name “{name}”.").format(name=typed))
    return folder.joinpath(*parts)


def usual_folder(name: str) -> str:
    """Where the spec's conventions put a file of this kind."""
    if name.lower().endswith((".py", ".sh", ".js", ".mjs", ".ps1")):
        return "scripts"
    return "references" if name.lower().endswith((".md", ".txt")) else "assets"


def create_file(path: Path, data: bytes = b"") -> None:
    with _explained(_("{name} could not be created: {cause}."), path):
        require_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)


def copy_file_in(source: Path, path: Path) -> None:
    import shutil

    with _explained(_("{name} could not be copied: {cause}."), source):
        require_free(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, path)


def rename(path: Path, new_path: Path) -> None:
    with _explained(_("{name} could not be renamed: {cause}."), path):
        require_free(new_path, but_for=path)
        new_path.parent.mkdir(parents=True, exist_ok=True)
        path.rename(new_path)


def move_to_trash(path: Path) -> None:
    from send2trash import send2trash

    with _explained(_("{name} could not be moved to the trash, so it is still there: {cause}."), path):
        send2trash(path)


def require_free(path: Path, but_for: Path | None = None) -> None:
    """Names that differ only in case are one file on Windows and macOS."""
    for sibling in path.parent.iterdir() if path.parent.is_dir() else ():
        if sibling.name.lower() == path.name.lower() and sibling != but_for:
            raise StudioError(_("{name} already exists.").format(name=sibling.name))
    if os.path.lexists(path) and not (but_for and path.samefile(but_for)):
        raise StudioError(_("{name} already exists.").format(name=path.name))


@contextmanager
def _explained(message: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StudioError(message.format(name=path.name, cause=cause(error))) from None
