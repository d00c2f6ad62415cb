"""Making a folder hold given contents: all of them or none, and only after a snapshot of what was there."""

import contextlib
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from skill_studio.app.atomic import temporary_in, write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.library.contents import Contents, contents_of
from skill_studio.library.discovery import is_link
from skill_studio.library.history import Snapshot, take_snapshot


def place_new(folder: Path, contents: Contents, progress: Progress) -> None:
    """The folder appears whole, so no agent reads half of it. A link at its path gives way, and is not followed."""
    missing = [above for above in folder.parents if not above.exists()]
    try:
        with _staged(folder.parent, folder, contents, progress) as stage:
            _move_all([*([(folder, stage / "link")] if is_link(folder) else []), (stage / "new", folder)])
    except BaseException:
        for above in missing:
            with contextlib.suppress(OSError):
                above.rmdir()
        raise


def place_over(
    folder: Path, contents: Contents, reason: str, progress: Progress, *, restoring: bool = False
) -> Snapshot | None:
    """Returns the snapshot of what was there, or None if nothing had to change. Private files stay where they are.

    A file that `contents` lacks is removed. Only `restoring` writes through the skill's own links.
    """
    current = contents_of(folder)
    changed = {name: new for name, new in contents.items() if name not in current or not new.is_like(current[name])}
    gone = [name for name in current if name not in contents]
    if not changed and not gone:
        return None
    snapshot = take_snapshot(folder, reason, (*gone, *(name for name in changed if name in current)))
    linked = [name for name in changed if restoring and name in current and _first_link(folder, name)]
    # A link is moved away itself, so that nothing is written to or taken from where it leads.
    leaving = dict.fromkeys(_first_link(folder, name) or name for name in (*gone, *changed) if name not in linked)
    arriving = {
        name: content
        for name, content in contents.items()
        if name not in linked and (name in changed or _first_link(folder, name) in leaving)
    }
    with _staged(folder, folder, arriving, progress) as stage:
        for name in leaving:
            path = folder / name
            if path.is_dir() and not is_link(path) and any(held not in gone for held in _held(folder, path)):
                raise StudioError(_("{name} is a folder there, so it cannot become a file.").format(name=name))
        out = [(folder / name, stage / str(number)) for number, name in enumerate(leaving)]
        _move_all(
            [*(move for move in out if os.path.lexists(move[0])), *((stage / "new" / n, folder / n) for n in arriving)]
        )
        for name in linked:
            write_atomically(folder / name, changed[name].read())
    for name in gone:
        for above in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):
                (folder / above).rmdir()
    return snapshot


def _held(folder: Path, inner: Path) -> Iterator[str]:
    return (path.relative_to(folder).as_posix() for path in inner.rglob("*") if not path.is_dir())


def _first_link(folder: Path, name: str) -> str:
    steps = (*reversed(Path(name).parents[:-1]), Path(name))
    return next((step.as_posix() for step in steps if is_link(folder / step)), "")


@contextlib.contextmanager
def _staged(holder: Path, folder: Path, contents: Contents, progress: Progress) -> Iterator[Path]:
    """Everything is written first, so that a full disk shows before anything has been touched."""
    stage = temporary_in(holder)
    try:
        (stage / "new").mkdir(parents=True)
        write_contents(stage / "new", contents, progress)
        yield stage
    except OSError as error:
        message = _("Nothing was written to {path}: {cause}.")
        raise StudioError(message.format(path=folder, cause=cause(error))) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def write_contents(empty_folder: Path, contents: Contents, progress: Progress) -> None:
    progress.begin(len(contents))
    for name, content in contents.items():
        path = empty_folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # The owner may always read and write; the rest is as the source and the user's umask have it.
        mode = content.mode & 0o777 | 0o600
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode), "wb") as file:
            file.write(content.read())
        progress.step()


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    for done, (source, destination) in enumerate(moves):
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.rename(destination)
        except BaseException:
            for back_to, back_from in reversed(moves[:done]):
                back_from.rename(back_to)
            raise
