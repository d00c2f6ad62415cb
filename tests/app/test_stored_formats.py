"""What users have stored with format 1, spelt out here so that no change to the code can change it too."""

import hashlib
import json
import os
import sqlite3
import zlib
from contextlib import closing

from skill_studio.app.folders import config_folder, data_folder
from skill_studio.library.drafts import Draft, Drafts
from skill_studio.library.history import snapshots_of, take_snapshot
from skill_studio.llm.connections import Connection, saved_connection
from skill_studio.running import setups
from skill_studio.sharing.copies import recorded_copies
from tests.support import files_in, write_skill

HISTORY_1 = """
CREATE TABLE snapshots (
    id INTEGER PRIMARY KEY AUTOINCREMENT, skill BLOB, taken REAL,
    reason TEXT, note TEXT, fingerprint TEXT, is_whole INTEGER
);
CREATE TABLE files (snapshot INTEGER REFERENCES snapshots ON DELETE CASCADE, name BLOB, mode INTEGER, hash BLOB);
CREATE TABLE contents (hash BLOB PRIMARY KEY, zipped BLOB);
PRAGMA user_version = 1;
"""


def store(path, **content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": 1, **content}))


def test_history(library):
    skill, digest = write_skill(library), hashlib.sha256(b"old").digest()
    data_folder().mkdir(parents=True)
    with closing(sqlite3.connect(data_folder() / "history.sqlite3")) as database, database:
        database.executescript(HISTORY_1)
        database.execute("INSERT INTO snapshots VALUES (1, ?, 9.5, 'version', '1.1', 'ab-cd', 1)", [os.fsencode(skill)])
        database.execute("INSERT INTO files VALUES (1, ?, 420, ?)", [b"SKILL.md", digest])
        database.execute("INSERT INTO contents VALUES (?, ?)", [digest, zlib.compress(b"old")])
    take_snapshot(skill, "save")
    _new, old = snapshots_of(skill)
    assert (old.title, old.taken, files_in(old)) == ("Version 1.1", 9.5, {"SKILL.md": b"old"})


def test_set_ups(library):
    skill = write_skill(library)
    entry = {"folder_id": skill.stat().st_ino, "python": "py", "grants": {"KEY": {"typed": True, "secret": False}}}
    store(config_folder() / "running.json", skills={str(skill): entry | {"imported": True, "allowed": False}})
    assert setups.setup_of(skill) == setups.Setup("py", {"KEY": setups.Grant(typed=True, secret=False)})
    assert setups.untried_imports([skill]) == [skill]


def test_installs_and_the_connection(library):
    copies = {str(library / "copy"): {"source": str(library / "own"), "fingerprint": "ab-cd"}}
    store(data_folder() / "installs.json", copies=copies)
    store(config_folder() / "connection.json", protocol="anthropic", address="https://x.test/v1", model="m")
    assert recorded_copies(library / "own") == [library / "copy"]
    assert saved_connection() == Connection("anthropic", "https://x.test/v1", "m")


def test_drafts(library):
    file = library / "SKILL.md"
    places = {"skill": str(library), "name": "SKILL.md", "file": str(file)}
    store(data_folder() / "drafts/a.json", process=os.getpid(), written=0, text="typed", based_on="3-0", **places)
    assert Drafts().take_abandoned() == [Draft(library, "SKILL.md", file, "typed", "3-0")]
