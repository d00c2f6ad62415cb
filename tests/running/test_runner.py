import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.running.environment import granted_from_environment
from skill_studio.running.runner import Ending
from skill_studio.running.templates import split_arguments
from skill_studio.running.trial import Request, Trial
from tests.support import write_skill

POOL = ThreadPoolExecutor()
FAMILY = """
import subprocess, sys, time
sleeper = "import os, time; print(os.getpid(), flush=True); time.sleep(100)"
subprocess.Popen([sys.executable, "-c", sleeper])
leaver = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {sleeper!r}], start_new_session=True)"
subprocess.run([sys.executable, "-c", leaver])
time.sleep(100)
"""


class Started:
    """A trial in a thread, as the window has it."""

    def __init__(self, request):
        self.streams = [], []
        trial = Trial(lambda text, is_error: self.streams[is_error].append(text), lambda *_progress: None)
        self.stop = trial.stop
        self._future = POOL.submit(trial.perform, request)

    def wait(self):
        return self._future.result().outcome


def start(library, source, *arguments, name="scripts/run.py", **options):
    run = Started(Request(write_skill(library, files={name: source}), name, arguments, **options))
    return run, *run.streams


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(process_id):
    try:
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_arguments_arrive_untouched_in_the_skills_folder(library):
    source = "import os, sys; print(os.path.basename(os.getcwd()), sys.argv[1:]); sys.exit('bad')"
    run, out, err = start(library, source, "$HOME; ls *", "杭州")
    assert (run.wait().ending, run.wait().status) == (Ending.EXITED, 1)
    assert ("".join(out).strip(), "".join(err).strip()) == ("plant-care ['$HOME; ls *', '杭州']", "bad")


def test_a_character_split_across_reads_is_whole(library):
    source = "import os, time\nfor byte in '天气'.encode():\n    os.write(1, bytes([byte])); time.sleep(0.01)"
    run, out, _err = start(library, source)
    run.wait()
    assert "".join(out) == "天气"


def test_only_granted_variables_are_passed_on(library, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    monkeypatch.setenv("GRANTED", "2")
    run, out, _err = start(
        library,
        "import os; print(os.getenv('SECRET'), os.getenv('GRANTED'))",
        granted=granted_from_environment(["GRANTED"]),
    )
    run.wait()
    assert "".join(out).split() == ["None", "2"]


@pytest.mark.skipif(sys.prefix == sys.base_prefix, reason="the studio is not in a virtual environment")
def test_the_studios_own_python_is_not_used(library, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    run, out, _err = start(library, "import sys; print(sys.prefix)")
    assert run.wait().succeeded
    assert "".join(out).strip() != sys.prefix


def test_a_run_leaves_no_compiled_files(library):
    write_skill(library, files={"scripts/helper.py": ""})
    assert start(library, "import helper")[0].wait().succeeded
    assert not list(library.rglob("__pycache__"))


@pytest.mark.parametrize("ending", [Ending.STOPPED, Ending.TIMED_OUT])
def test_stop_and_the_time_limit_end_every_process_even_one_that_left(library, ending):
    run, out, _err = start(library, FAMILY, seconds=3 if ending is Ending.TIMED_OUT else 60)
    wait_for(lambda: "".join(out).count("\n") == 2)
    if ending is Ending.STOPPED:
        run.stop()
    assert run.wait().ending is ending
    wait_for(lambda: not any(is_alive(int(number)) for number in "".join(out).split()))


def test_output_is_cut_at_the_limit(library):
    run, out, _err = start(library, "for _ in range(8): print('x' * 2**20)")
    assert run.wait().output_cut
    assert sum(map(len, out)) == limits.OUTPUT_BYTES


def test_a_script_that_reads_input_is_not_left_waiting(library):
    run, _out, err = start(library, "input()")
    assert run.wait().status == 1
    assert "EOFError" in "".join(err)


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_a_shebang_chooses_the_program_without_the_execute_bit(library):
    run, out, _err = start(library, "#!/usr/bin/env sh\necho $1", "hi", name="scripts/tool")
    assert (run.wait().succeeded, "".join(out)) == (True, "hi\n")


@pytest.mark.parametrize(
    ("script", "says"),
    [("../other.py", "outside"), ("gone.py", "There is no"), ("SKILL.md", "not a script")],
)
def test_what_cannot_run_is_refused_with_the_cause(library, script, says):
    with pytest.raises(StudioError, match=says):
        Started(Request(write_skill(library), script)).wait()


def test_typed_arguments_keep_backslashes_and_hashes():
    assert split_arguments('--file C:\\a\\b "it\'s two" #3\u3000杭州') == [
        "--file",
        "C:\\a\\b",
        "it's two",
        "#3",
        "杭州",
    ]
