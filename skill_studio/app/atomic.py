"""Replacing a file so that a crash leaves the old bytes or the new ones, never a mixture."""

import contextlib
import errno
import os
import time
from pathlib import Path

TEMPORARY_SUFFIX = ".skill-studio-tmp"
_ABANDONED_SECONDS = 3600


def write_atomically(path: Path, data: bytes, *, new_mode: int = 0o666) -> None:
    """Write through any symlink, keeping the file's mode, owner and extended attributes."""
    target = Path(os.path.realpath(path))
    exists = target.exists()
    # Renaming over a read-only file would succeed, and so defeat its protection.
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    temporary = temporary_in(target.parent)
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, new_mode)) as file:
            if exists:
                _copy_attributes(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.utime(temporary)
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise


def temporary_in(folder: Path) -> Path:
    """A free name. What a killed studio left there under such a name is cleared away first."""
    with contextlib.suppress(OSError):
        for left in (folder / name for name in os.listdir(folder) if name.endswith(TEMPORARY_SUFFIX)):
            if time.time() - left.lstat().st_mtime > _ABANDONED_SECONDS:
                import shutil

                shutil.rmtree(left) if left.is_dir() and not left.is_symlink() else left.unlink()
    return folder / f".{os.urandom(6).hex()}{TEMPORARY_SUFFIX}"


def _copy_attributes(source: Path, copy: Path) -> None:
    import shutil

    if hasattr(os, "chown"):
        status = source.stat()
        # Only root may give a file away, but a member of its group may keep the group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(copy, owner, group)
    shutil.copystat(source, copy)
