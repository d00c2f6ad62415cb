"""Snapshots of skills, taken before every change, in one SQLite file outside them."""

import hashlib
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.folders import data_folder
from skill_studio.app.i18n import N_, _
from skill_studio.library.contents import Content, LeftOut, fingerprint, own_files
from skill_studio.library.discovery import files_of
from skill_studio.library.files import real_path

SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS snapshots (
    id INTEGER PRIMARY KEY AUTOINCREMENT, skill BLOB, taken REAL,
    reason TEXT, note TEXT, fingerprint TEXT, is_whole INTEGER
);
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


_COLUMNS = "id, taken, reason, note, fingerprint, is_whole"
_TITLES = {
    "save": N_("Before a save"),
    "repair": N_("Before a repair"),
    "merge": N_("Before a merge"),
    "restore": N_("Before a restore"),
    "replace": N_("Before it was replaced"),
    "rename": N_("Before it was renamed from {note}"),
    "import": N_("As imported"),
    "install": N_("As installed in {note}"),
    "version": N_("Version {note}"),
}


@dataclass(frozen=True)
class Snapshot:
    id: int
    taken: float
    reason: str  # a key of _TITLES
    note: str
    fingerprint: str
    is_whole: bool  # no file was left out for its size or their number

    @property
    def title(self) -> str:
        return _(_TITLES[self.reason]).format(note=self.note) if self.reason in _TITLES else self.reason


def take_snapshot(skill: Path, reason: str, changing: tuple[str, ...] = (), note: str = "") -> Snapshot:
    """Keep the skill as it is on disk. `changing` is kept at any size.

    Without a note, the last snapshot serves if it holds just the same.
    """
    contents, is_whole = _kept_files(skill, changing)
    digests = {name: hashlib.sha256(content.read()).digest() for name, content in contents.items()}
    rows = {(os.fsencode(name), content.mode, digests[name]) for name, content in contents.items()}
    key = os.fsencode(real_path(skill))
    with _database() as database:
        last = database.execute(f"SELECT {_COLUMNS} FROM snapshots WHERE skill = ? ORDER BY id DESC", [key]).fetchone()
        held = "SELECT name, mode, hash FROM files WHERE snapshot = ?"
        if last and not note and rows == set(database.execute(held, last[:1])):
            return Snapshot(*last)
        values = time.time(), reason, note.encode(errors="replace").decode(), fingerprint(contents), is_whole
        number = database.execute("INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?, ?, ?)", [key, *values]).lastrowid
        database.executemany("INSERT INTO files VALUES (?, ?, ?, ?)", [(number, *row) for row in rows])
        for name, digest in digests.items():
            if not database.execute("SELECT 1 FROM contents WHERE hash = ?", [digest]).fetchone():
                zipped = zlib.compress(contents[name].read(), 1 if contents[name].size < _WORTH_ZIPPING else 0)
                database.execute("INSERT INTO contents VALUES (?, ?)", [digest, zipped])
        _prune(database, key, number)
        return Snapshot(number or 0, *values)


def snapshots_of(skill: Path) -> list[Snapshot]:
    """Newest first."""
    with _database() as database:
        query = f"SELECT {_COLUMNS} FROM snapshots WHERE skill = ? ORDER BY id DESC"
        return [Snapshot(*row) for row in database.execute(query, [os.fsencode(real_path(skill))])]


def contents_in(snapshot: Snapshot) -> dict[str, Content]:
    with _database() as database:
        query = "SELECT name, mode, zipped FROM files JOIN contents USING (hash) WHERE snapshot = ? ORDER BY name"
        rows = database.execute(query, [snapshot.id]).fetchall()
    try:
        contents = {os.fsdecode(name): Content.of(zlib.decompress(zipped), mode) for name, mode, zipped in rows}
    except zlib.error:
        contents = {}
    if not contents:
        raise StudioError(_("That snapshot is damaged, or no longer in the history."))
    return contents


def move_history(old: Path, new: Path) -> None:
    """Both are real paths."""
    with _database() as database:
        database.execute("UPDATE snapshots SET skill = ? WHERE skill = ?", [os.fsencode(new), os.fsencode(old)])


def _kept_files(skill: Path, changing: tuple[str, ...]) -> tuple[dict[str, Content], bool]:
    """Each is read once, here. The second value says whether that is all of the skill."""
    names = files_of(skill, limits.SNAPSHOT_FILES + 1)
    offered = dict(own_files(skill, dict.fromkeys([*changing, *names[: limits.SNAPSHOT_FILES]]), LeftOut()))
    room, kept, wanted = limits.SNAPSHOT_BYTES, {}, set(changing)
    for name, content in offered.items():
        with suppress(StudioError):
            if content.size <= room or name in wanted:
                kept[name] = Content.of(content.read(), content.mode)
                room -= 0 if name in wanted else content.size
    return kept, len(names) <= limits.SNAPSHOT_FILES and len(kept) == len(offered)


def _prune(database: sqlite3.Connection, skill: bytes, newest: int | None) -> None:
    def forget(snapshots: list[tuple[int]]) -> None:
        for snapshot in snapshots:
            hashes = database.execute("SELECT hash, hash FROM files WHERE snapshot = ?", snapshot).fetchall()
            database.execute("DELETE FROM snapshots WHERE id = ?", snapshot)
            unused = "DELETE FROM contents WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM files WHERE hash = ?)"
            database.executemany(unused, hashes)

    surplus = "SELECT id FROM snapshots WHERE skill = ? AND reason != 'version' ORDER BY id DESC LIMIT -1 OFFSET ?"
    forget(database.execute(surplus, [skill, limits.SNAPSHOTS_PER_SKILL]).fetchall())
    used = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    while database.execute(used).fetchone()[0] > limits.HISTORY_BYTES:
        if not (
            oldest := database.execute(
                "SELECT id FROM snapshots WHERE id != ? ORDER BY reason = 'version', id LIMIT 1", [newest]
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
