import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from skill_studio.app.folders import cache_folder
from skill_studio.triggers.estimator import Estimator
from skill_studio.triggers.meaning import vector_file
from skill_studio.triggers.meaning.encoder import Encoder

pytestmark = pytest.mark.usefixtures("tiny_model")

SKILLS = {"tides": "Look up tides. Not for lakes.", "photos": "Resize images.", "blank": "", "x": "The."}


def library(encoder, skills=SKILLS):
    estimator = Estimator(encoder)
    for name, description in skills.items():
        estimator.put(name, description)
    return estimator


@pytest.fixture
def runs(monkeypatch):
    """An entry for each time that the model has run."""
    calls, run = [], Encoder._run
    monkeypatch.setattr(Encoder, "_run", lambda self, pieces: calls.append(pieces) or run(self, pieces))
    return calls


def database():
    return contextlib.closing(sqlite3.connect(cache_folder() / "meaning-vectors.sqlite", isolation_level=None))


def rows():
    with database() as connection:
        return connection.execute("SELECT count(*) FROM vectors").fetchone()[0]


def test_embedding_is_put_off_and_done_a_text_at_a_time(runs):
    estimator = library(Encoder())
    assert (estimator.pending, runs) == (len(SKILLS), [])
    while estimator.pending:
        runs.clear()
        next(estimator.prepare())
        assert len(runs) <= 1
    assert list(estimator.prepare()) == []


def test_edits_between_steps_leave_no_trace():
    encoder = Encoder()
    expected = library(encoder).rank("resize tides")
    for pause in range(len(list(library(encoder).prepare()))):
        estimator = library(encoder, SKILLS | {"tides": "Feed the dog. Walk it.", "extra": "Resize tides."})
        steps = estimator.prepare()
        for _ in range(pause):
            next(steps)
        estimator.put("tides", SKILLS["tides"])
        estimator.remove("extra")
        next(steps)
        assert estimator.rank("resize tides") == expected
        assert list(steps) == []


def test_skills_are_kept_on_disk_and_phrases_are_not(runs):
    estimator = library(Encoder())
    expected, kept = estimator.rank("high tides"), rows()
    estimator.rank("half a phra")
    estimator.put("tides", SKILLS["tides"])
    estimator.rank("half a phrase")
    assert rows() == kept
    runs.clear()
    assert library(Encoder()).rank("high tides") == expected
    assert len(runs) == 1


def test_the_file_is_bounded(monkeypatch):
    monkeypatch.setattr(vector_file, "MOST_ROWS", 5)
    library(Encoder()).rank("tides")
    assert rows() == 5


def test_a_locked_or_damaged_file_changes_no_answer():
    expected = library(Encoder()).rank("tides")
    kept = rows()
    with database() as connection:
        connection.execute("BEGIN EXCLUSIVE")
        assert library(Encoder()).rank("tides") == expected
        connection.execute("UPDATE vectors SET data = zeroblob(length(data))")
        connection.execute("COMMIT")
    assert library(Encoder()).rank("tides") == expected
    (cache_folder() / "meaning-vectors.sqlite").write_bytes(b"not a database" * 100)
    assert library(Encoder()).rank("tides") == expected
    assert rows() == kept


def test_may_be_built_in_another_thread():
    with ThreadPoolExecutor() as pool:
        encoder = pool.submit(Encoder).result()
    assert library(encoder).rank("tides")


@pytest.mark.parametrize("text", ["", " \n", "\ud800 tides", "\0", "😀", "ﬃ İ ㍿ tides", "tides, " * 20_000], ids=len)
def test_any_text_is_answered(text):
    assert Estimator(Encoder()).rank(text) == []
    estimator = library(Encoder(), SKILLS | {"odd": text})
    for phrase in (text, "tides"):
        for score in estimator.rank(phrase):
            assert 0 <= score.probability <= 1
            estimator.explain(phrase, score.name)
