"""Tries the program that packaging/bundle.py builds, when SKILL_STUDIO_TEST_BUNDLE names it."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from skill_studio.app.folders import SHIPPED_SAMPLES, cache_folder, data_folder
from tests.support import write_skill

PROGRAM = os.environ.get("SKILL_STUDIO_TEST_BUNDLE", "")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="SKILL_STUDIO_TEST_BUNDLE names no built program")
PROFIT = (
    "run",
    SHIPPED_SAMPLES / "stock-return",
    "stock_return.py",
    "--",
    "--buy",
    "40",
    "--sell",
    "52",
    "--shares",
    "100",
)


def bundled(*words, **variables):
    command = [Path(PROGRAM).absolute(), *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | variables, check=False)


def test_it_runs_a_script_with_the_users_python_and_none_of_its_own_libraries(library):
    assert "+30.00%" in bundled(*PROFIT).stdout
    skill = write_skill(library, files={"a.py": "import os\nprint(os.environ)"})
    assert "_internal" not in bundled("run", skill, "a.py").stdout


def test_it_installs_packages(bare_python, library):
    skill = write_skill(library, files={"a.py": "import bs4\nprint(bs4.NAME)"})
    assert "beautifulsoup4" in bundled("run", skill, "a.py", "--install-packages").stdout


def test_with_no_python_all_but_python_scripts_works(tmp_path, library):
    nothing = {"PATH": str(tmp_path)}
    assert "9 skills checked: 0 errors" in bundled("check", SHIPPED_SAMPLES, **nothing).stdout
    assert "已检查" in bundled("check", SHIPPED_SAMPLES, **nothing, SKILL_STUDIO_LANGUAGE="zh_CN").stdout
    ranked = json.loads(bundled("trigger", SHIPPED_SAMPLES, "明天杭州会下雨吗", "--format", "json", **nothing).stdout)
    assert ranked["results"][0]["chosen"] == "weather-check"
    assert bundled("pack", SHIPPED_SAMPLES / "summarize", "-o", tmp_path / "a.skill", **nothing).returncode == 0
    assert bundled("import", tmp_path / "a.skill", "--into", library, **nothing).returncode == 0
    refused = bundled(*PROFIT, **nothing)
    assert refused.returncode == 2 and "not installed or not on the PATH" in refused.stderr


def test_the_meaning_level_works():
    if not (home := os.environ.get("SKILL_STUDIO_TEST_MODEL")):
        pytest.skip("SKILL_STUDIO_TEST_MODEL names no installed model")
    shutil.copytree(Path(home, "cache/meaning-model"), cache_folder() / "meaning-model")
    assert (
        "weather-check" in bundled("trigger", SHIPPED_SAMPLES, "Do I need an umbrella?", "--engine", "meaning").stdout
    )


def test_the_window_starts_with_its_worker_and_icons(tmp_path):
    with subprocess.Popen([Path(PROGRAM).absolute()], env=os.environ | {"PATH": str(tmp_path)}) as window:
        try:
            for _look in range(600):
                time.sleep(0.1)
                if (cache_folder() / "icons/check.png").exists() or window.poll() is not None:
                    break
            assert (cache_folder() / "icons/check.png").exists()
            assert any("--worker" in child.cmdline() for child in psutil.Process(window.pid).children())
            assert not (data_folder() / "errors.log").exists()
        finally:
            window.terminate()
