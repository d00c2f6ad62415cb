"""Where the model lives, whether it is sound, and putting it there. Cheap to import."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.folders import cache_folder
from skill_studio.app.i18n import _
from skill_studio.triggers.meaning import release

DOWNLOAD_MEGABYTES = round(sum(file.size for file in release.FILES.values()) / 1e6)

_MANIFEST = "manifest.json"
_CONVERTED = ("model.bin", "config.json", "vocabulary.json", release.PIECES)

Progress = Callable[[int, int], None]


def model_folder() -> Path:
    return cache_folder() / "meaning-model"


def is_installed() -> bool:
    """Whether an install of the pinned revision finished. Only `check` notices later damage."""
    return _recorded_sums(model_folder()) is not None


def check() -> None:
    """Raise StudioError unless the installed model is there and whole."""
    if not is_installed():
        raise StudioError(_("The meaning model is not installed. Run: skill-studio download-model"))
    if name := _damaged_file(model_folder()):
        raise StudioError(
            _(
                "The meaning model is damaged: {file} is missing or has changed. Run: skill-studio download-model"
            ).format(file=model_folder() / name)
        )


def install(source: Path | None, progress: Progress) -> None:
    """Install from the hub, or from a folder with the published files or with another machine's installed copy."""
    import filelock

    folder = model_folder()
    # One fixed name, so that each try clears what a killed one left.
    scratch = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder.with_suffix(".lock"), timeout=0):
            shutil.rmtree(scratch, ignore_errors=True)
            try:
                (scratch / "new").mkdir(parents=True)
                _build(source, scratch, scratch / "new", progress)
                if folder.exists():
                    folder.rename(scratch / "old")
                (scratch / "new").rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except filelock.Timeout:
        raise StudioError(_("The meaning model is already being installed by another process.")) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        message = _("Cannot install the meaning model: {path}: {cause}")
        raise StudioError(message.format(path=error.filename or folder, cause=cause(error))) from error


def _build(source: Path | None, scratch: Path, target: Path, progress: Progress) -> None:
    if source and (source / _MANIFEST).exists():
        _copy_converted(source, target, progress)
        return
    if source:
        _check_published(source, progress)
    else:
        from skill_studio.triggers.meaning.download import download

        source = scratch / "published"
        download(source, progress)
        _check_published(source, lambda done, total: None)
    from skill_studio.triggers.meaning.convert import convert

    convert(source, target)
    manifest = {"revision": release.REVISION, "sha256": {name: _sha256(target / name) for name in _CONVERTED}}
    (target / _MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def _check_published(folder: Path, progress: Progress) -> None:
    done, total = 0, sum(file.size for file in release.FILES.values())
    for name, file in release.FILES.items():
        if _sha256(folder / name) != file.sha256:
            message = _("{file} is damaged or is not from revision {revision} of {model}: its SHA-256 sum is wrong.")
            raise StudioError(message.format(file=name, revision=release.REVISION[:7], model=release.REPOSITORY))
        done += file.size
        progress(done, total)


def _copy_converted(source: Path, target: Path, progress: Progress) -> None:
    sizes = {name: (source / name).stat().st_size for name in (*_CONVERTED, _MANIFEST)}
    done = 0
    for name, size in sizes.items():
        shutil.copyfile(source / name, target / name)
        done += size
        progress(done, sum(sizes.values()))
    if damaged := _damaged_file(target):
        message = _("{file} is damaged, or is from another version of the meaning model.")
        raise StudioError(message.format(file=source / damaged))


def _recorded_sums(folder: Path) -> dict[str, object] | None:
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        sums = {name: manifest["sha256"][name] for name in _CONVERTED}
        return sums if manifest["revision"] == release.REVISION else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _damaged_file(folder: Path) -> str | None:
    sums = _recorded_sums(folder)
    if sums is None:
        return _MANIFEST
    for name, recorded in sums.items():
        try:
            if _sha256(folder / name) != recorded:
                return name
        except OSError:
            return name
    return None


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
