import shutil
import socket
import sys

import pytest

from skill_studio.running.explaining import Cause
from skill_studio.running.trial import Request, Trial
from tests.support import write_skill

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")


def perform(library, source, name="a.py", files=None, **options):
    output = []
    trial = Trial(lambda text, _is_error: output.append(text), lambda *_progress: None)
    return trial.perform(
        Request(write_skill(library, files={name: source, **(files or {})}), name, **options)
    ), "".join(output)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", "import os; os.environ['PLANT_HOST']", Cause.VARIABLE),
        ("a.py", "import os, sys; os.getenv('PLANT_KEY') or sys.exit('Set PLANT_KEY first')", Cause.VARIABLE),
        ("a.py", "raise PermissionError(13, 'Permission denied')", Cause.PERMISSION),
        (
            "a.py",
            "import argparse; p = argparse.ArgumentParser(); p.add_argument('x'); p.parse_args()",
            Cause.ARGUMENTS,
        ),
        ("a.py", "input()", Cause.INPUT),
        ("a.py", "import time; time.sleep(9)", Cause.TIME_OUT),
        ("a.py", "def f():\n    import no_such_package\nf()", Cause.PACKAGE),
        ("a.py", "import os\nx = os.getenv('UNITS'); 1 / 0", None),
        ("odd", "#!/usr/bin/env no-such-program\n", Cause.NO_PROGRAM),
        pytest.param("a.sh", "set -euo pipefail\r\necho\r\n", Cause.LINE_ENDS, marks=needs_sh),
        pytest.param("a.sh", "no-such-program", Cause.NO_PROGRAM, marks=needs_sh),
    ],
)
def test_a_failure_is_explained(library, name, source, cause):
    explanation = perform(library, source, name, seconds=0.5 if cause is Cause.TIME_OUT else 30)[0].explanation
    assert (explanation and explanation.cause) is cause


def test_no_network(library):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        result, _output = perform(library, f"import socket; socket.create_connection({silent.getsockname()})")
    assert result.explanation.cause is Cause.NETWORK


def test_no_python_at_all(library, monkeypatch):
    monkeypatch.setenv("PATH", str(library))
    assert perform(library, "")[0].explanation.cause is Cause.NO_PYTHON


def test_a_python_that_cannot_be_fetched_says_what_to_do(library, monkeypatch):
    monkeypatch.setenv("UV_PYTHON_INSTALL_MIRROR", library.as_uri())
    monkeypatch.setenv("UV_OFFLINE", "1")
    said = []
    result = Trial(print, lambda text, _is_error: said.append(text)).get_python()
    assert "python.org" in result.explanation.sentence
    assert "unexpected argument" not in "".join(said)


def test_from_another_folder_a_script_that_loses_its_files_is_told_the_remedy(library):
    source, files = "print(open('data.txt').read())", {"data.txt": "x"}
    assert perform(library, source, files=files)[0].succeeded
    assert "__file__" in perform(library, source, files=files, from_elsewhere=True)[0].explanation.sentence


def test_standard_input_and_the_files_that_a_run_made(library):
    result, _output = perform(
        library, "import sys; open('out.txt', 'wb').write(sys.stdin.buffer.read())", stdin="天气" * 50_000
    )
    assert result.made == ("out.txt",)
    assert (library / "plant-care/out.txt").read_text("utf-8") == "天气" * 50_000


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_node(library):
    assert perform(library, "console.log(process.argv[2])", "a.mjs", arguments=["杭州"])[1] == "杭州\n"


@pytest.mark.parametrize(
    ("source", "files", "missing"),
    [
        ("import helper", {"helper.py": "import bs4, requests"}, ("beautifulsoup4", "requests")),
        ('# /// script\n# dependencies = ["requests>=2"]\n# ///\nimport requests', {}, ("requests>=2",)),
        (
            "import bs4",
            {"requirements.txt": "--index-url x\nbeautifulsoup4  # why\nold; python_version < '3'"},
            ("beautifulsoup4",),
        ),
    ],
)
def test_missing_packages_are_listed_then_installed_outside_the_skill(library, bare_python, source, files, missing):
    assert perform(library, source, files=files)[0].explanation.missing.all == missing
    before = sorted(library.rglob("*"))
    installed, again = (perform(library, source, files=files, install=install)[0] for install in (True, False))
    assert (installed.succeeded, again.succeeded, again.borrowed) == (True, True, True)
    assert sorted(library.rglob("*")) == before
    assert not list(bare_python.rglob("requests*"))


def test_a_package_that_cannot_be_installed_is_no_failure_of_the_script(library, bare_python):
    result, _output = perform(library, "import no_such_package", install=True)
    assert (result.outcome, result.explanation.could_not_run) == (None, True)
