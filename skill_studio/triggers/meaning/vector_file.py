"""Keeps vectors on disk between runs. It only saves time, so no failure of it is an error."""

import contextlib
import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

# About 7 kB each, and 2,000 skills' worth.
MOST_ROWS = 15_000


class VectorFile:
    def __init__(self, path: Path, model: str) -> None:
        self._path = path
        self._model = model

    def read(self, text: str) -> bytes | None:
        found: list[tuple[object, object]] = []
        query = "SELECT data, crc FROM vectors WHERE key = ?"
        self._attempt(lambda database: found.extend(database.execute(query, (self._key(text),))))
        return next((data for data, crc in found if isinstance(data, bytes) and zlib.crc32(data) == crc), None)

    def write(self, vectors: Mapping[str, bytes]) -> None:
        def add(database: sqlite3.Connection) -> None:
            rows = [(self._key(text), data, zlib.crc32(data)) for text, data in vectors.items()]
            # A crash can then damage the file, which costs less than waiting for the disk at every edit.
            database.execute("PRAGMA synchronous = OFF")
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            database.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", (MOST_ROWS,))

        self._attempt(add)

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(f"{self._model}\n{text}".encode()).digest()[:16]

    def _attempt(self, work: Callable[[sqlite3.Connection], None]) -> None:
        try:
            # A connection for each use belongs to no thread, and never has to be closed by an owner.
            with contextlib.closing(sqlite3.connect(self._path, timeout=0)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, data BLOB, crc INTEGER)")
                work(database)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                with contextlib.suppress(OSError):
                    self._path.unlink()
