import hashlib
import os
import shutil
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import filelock
import pytest

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import cache_folder
from skill_studio.cli.download_model import main
from skill_studio.triggers.meaning import release, store
from skill_studio.triggers.meaning.encoder import Encoder


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        name = self.path.removeprefix(f"/{release.REPOSITORY}/resolve/{release.REVISION}/")
        data = self.server.files.get(name)
        self.send_response(404 if data is None else 200)
        self.send_header("Content-Length", str(len(data or b"")))
        if data is not None:
            self.send_header("X-Repo-Commit", release.REVISION)
            self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.end_headers()
        return data or b""

    def do_GET(self):
        data = self.do_HEAD()
        if not (self.server.drops and self.path.endswith(release.WEIGHTS)):
            self.wfile.write(data)

    def log_message(self, *words):
        pass


@pytest.fixture
def hub(published, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {path.name: path.read_bytes() for path in published.iterdir()}
        server.requests, server.drops = [], False
        monkeypatch.setattr(os, "environ", {**os.environ, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"})
        os.environ.update(HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}", HF_TOKEN="hf_made_up")
        # The client pauses between its tries.
        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def leftovers():
    return sorted(path.name for path in cache_folder().iterdir() if path.suffix != ".lock")


def test_downloads_the_pinned_revision_once_and_reports_progress(hub, capsys):
    assert not store.is_installed()
    assert main(["--progress-lines"]) == 0
    lines = [tuple(map(int, line.split())) for line in capsys.readouterr().out.splitlines()]
    total = sum(map(len, hub.files.values()))
    assert lines == sorted(lines)
    assert (lines[0], lines[-1]) == ((0, total), (total, total))
    assert store.is_installed()
    assert leftovers() == ["meaning-model"]
    assert not any("Authorization" in headers for _, headers in hub.requests)
    assert all(release.REVISION in path for path, _ in hub.requests)

    hub.requests.clear()
    assert main([]) == 0
    assert Encoder().encode("tides").vectors.any()
    assert hub.requests == []


@pytest.mark.parametrize(("fault", "cause"), [("missing", "404"), ("dropped", "closed"), ("changed", "SHA-256")])
def test_a_failed_download_names_the_cause_and_leaves_nothing(hub, fault, cause):
    if fault == "missing":
        del hub.files[release.WEIGHTS]
    elif fault == "changed":
        hub.files[release.WEIGHTS] = hub.files[release.WEIGHTS][::-1]
    hub.drops = fault == "dropped"
    with pytest.raises(StudioError, match=cause):
        main([])
    assert not store.is_installed()
    assert leftovers() == []


def test_the_next_try_clears_what_a_killed_one_left(published):
    litter = cache_folder() / "meaning-model.partial" / "new"
    litter.mkdir(parents=True)
    (litter / "model.bin").write_bytes(b"half")
    assert not store.is_installed()
    assert main(["--from", str(published)]) == 0
    assert leftovers() == ["meaning-model"]


def test_a_second_install_leaves_a_running_one_alone(published):
    scratch = cache_folder() / "meaning-model.partial"
    scratch.mkdir(parents=True)
    with filelock.FileLock(scratch.with_suffix(".lock")), pytest.raises(StudioError, match="already being installed"):
        main(["--from", str(published)])
    assert scratch.exists()


@pytest.mark.parametrize("name", ["model.bin", release.PIECES, "manifest.json"])
@pytest.mark.parametrize("content", [None, b"[]"])
def test_damage_is_named_and_repaired(tiny_model, published, name, content):
    (tiny_model / name).unlink()
    if content:
        (tiny_model / name).write_bytes(content)
    with pytest.raises(StudioError, match="not installed" if name == "manifest.json" else f"damaged.*{name}"):
        Encoder()
    assert main(["--from", str(published)]) == 0
    Encoder()


def test_takes_another_machines_copy_unless_it_is_damaged(tiny_model, tmp_path):
    expected = Encoder().encode("tides").vectors
    copy = shutil.move(tiny_model, tmp_path / "stick")
    assert main(["--from", str(copy)]) == 0
    assert (Encoder().encode("tides").vectors == expected).all()
    (copy / "model.bin").write_bytes(b"cut short")
    with pytest.raises(StudioError, match=r"model\.bin is damaged"):
        store.install(copy, lambda done, total: None)
    store.check()


def test_a_folder_without_the_model_is_refused(tmp_path):
    with pytest.raises(StudioError, match=r"config\.json"):
        main(["--from", str(tmp_path / "absent")])
    assert leftovers() == []


def test_another_revision_does_not_count(tiny_model, monkeypatch):
    monkeypatch.setattr(release, "REVISION", "0" * 40)
    assert not store.is_installed()


def test_words_and_the_store_import_nothing_heavy():
    script = """
import sys
from skill_studio.cli import download_model
from skill_studio.triggers.estimator import Estimator
estimator = Estimator()
estimator.put("tides", "Look up tides.")
estimator.rank("tides"), estimator.explain("tides", "tides"), download_model.store.is_installed()
assert not {"numpy", "ctranslate2", "huggingface_hub", "sentencepiece"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
