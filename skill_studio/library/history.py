"""Snapshots of skills, taken before every save and repair, in one SQLite file outside them."""

import hashlib
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.folders import data_folder
from skill_studio.app.i18n import _
from skill_studio.app.private import is_private
from skill_studio.library.discovery import files_of
from skill_studio.library.files import real_path

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS snapshots (id INTEGER PRIMARY KEY, skill BLOB, taken REAL, reason TEXT);
CREATE TABLE IF NOT EXISTS files (
    snapshot INTEGER REFERENCES snapshots ON DELETE CASCADE, name BLOB, mode INTEGER, hash BLOB
);
CREATE TABLE IF NOT EXISTS contents (hash BLOB PRIMARY KEY, zipped BLOB);
CREATE INDEX IF NOT EXISTS snapshots_by_skill ON snapshots (skill);
CREATE INDEX IF NOT EXISTS files_by_snapshot ON files (snapshot);
CREATE INDEX IF NOT EXISTS files_by_hash ON files (hash);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_WORTH_ZIPPING = 256 * limits.KB


@dataclass(frozen=True)
class Snapshot:
    id: int
    taken: float
    reason: str  # "save" or "repair"


def take_snapshot(skill: Path, reason: str, changing: tuple[str, ...] = ()) -> None:
    """Keep the skill as it is on disk, unless the last snapshot has just that. `changing` is kept at any size."""
    files = {
        os.fsencode(name): (mode, data, hashlib.sha256(data).digest())
        for name, mode, data in _kept_files(skill, changing)
    }
    rows = {(name, mode, digest) for name, (mode, _data, digest) in files.items()}
    key = os.fsencode(real_path(skill))
    with _database() as database:
        last = "SELECT name, mode, hash FROM files WHERE snapshot = (SELECT max(id) FROM snapshots WHERE skill = ?)"
        if rows == set(database.execute(last, [key])):
            return
        number = database.execute("INSERT INTO snapshots VALUES (NULL, ?, ?, ?)", [key, time.time(), reason]).lastrowid
        database.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", [(number, *row) for row in rows])
        for _mode, data, digest in files.values():
            if not database.execute("SELECT 1 FROM contents WHERE hash = ?", [digest]).fetchone():
                zipped = zlib.compress(data, 1 if len(data) < _WORTH_ZIPPING else 0)
                database.execute("INSERT INTO contents VALUES (?, ?)", [digest, zipped])
        _prune(database, key, number)


def snapshots_of(skill: Path) -> list[Snapshot]:
    """Newest first."""
    with _database() as database:
        query = "SELECT id, taken, reason FROM snapshots WHERE skill = ? ORDER BY id DESC"
        return [Snapshot(*row) for row in database.execute(query, [os.fsencode(real_path(skill))])]


def files_in(snapshot: Snapshot) -> dict[str, bytes]:
    with _database() as database:
        rows = database.execute(
            "SELECT name, zipped FROM files JOIN contents USING (hash) WHERE snapshot = ?", [snapshot.id]
        )
        return {os.fsdecode(name): zlib.decompress(zipped) for name, zipped in rows}


def _kept_files(skill: Path, changing: tuple[str, ...]) -> Iterator[tuple[str, int, bytes]]:
    room, inside = limits.SNAPSHOT_BYTES, real_path(skill)
    for name in dict.fromkeys([*changing, *files_of(skill)[: limits.SNAPSHOT_FILES]]):
        path = skill / name
        try:
            # A link may lead to anything, a private file included.
            target = real_path(path)
            is_own = target.is_relative_to(inside) and not is_private(target.relative_to(inside).as_posix())
            if is_private(name) or not path.is_file() or not (name in changing or is_own):
                continue
            status = path.stat()
            if status.st_size <= room or name in changing:
                room -= status.st_size
                yield name, status.st_mode & 0o777, path.read_bytes()
        except OSError:
            continue


def _prune(database: sqlite3.Connection, skill: bytes, newest: int | None) -> None:
    def forget(snapshots: list[tuple[int]]) -> None:
        for snapshot in snapshots:
            hashes = database.execute("SELECT hash, hash FROM files WHERE snapshot = ?", snapshot).fetchall()
            database.execute("DELETE FROM snapshots WHERE id = ?", snapshot)
            unused = "DELETE FROM contents WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM files WHERE hash = ?)"
            database.executemany(unused, hashes)

    surplus = "SELECT id FROM snapshots WHERE skill = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    forget(database.execute(surplus, [skill, limits.SNAPSHOTS_PER_SKILL]).fetchall())
    used = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    while database.execute(used).fetchone()[0] > limits.HISTORY_BYTES:
        if not (
            oldest := database.execute(
                "SELECT id FROM snapshots WHERE id != ? ORDER BY id LIMIT 1", [newest]
            ).fetchall()
        ):
            return
        forget(oldest)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """One transaction."""
    path = data_folder() / "history.sqlite3"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with closing(_connect(path)) as database, database:
            yield database
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            aside = path.replace(path.with_name(f"history.damaged-{int(time.time())}.sqlite3"))
            message = _("The history was damaged. It has been set aside as {path}, and a new one is begun.")
            raise StudioError(message.format(path=aside)) from None
        raise StudioError(_("The history in {path} cannot be used: {cause}.").format(path=path, cause=error)) from None


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=2, isolation_level="IMMEDIATE")
    try:
        database.execute("PRAGMA foreign_keys = ON")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise sqlite3.DatabaseError(_("a later release of the studio wrote it"))
        if version == 0:
            database.executescript(_SCHEMA)
    except sqlite3.Error:
        database.close()
        raise
    return database
