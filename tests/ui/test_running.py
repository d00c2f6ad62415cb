import json
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from skill_studio.app import limits
from tests.conftest import ROOT
from tests.running.test_runner import is_alive, wait_for
from tests.support import write_skill

BODY = '```bash\npython3 scripts/a.py --plant "<plant>"\n```\n'
AMOUNT = "import sys\nprint('Give it', {'fern': '200 ml'}[sys.argv[2]], 'today')\n"
CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from skill_studio.app.settings import Settings
from skill_studio.ui.application import start_qt
from skill_studio.ui.window import Window
application = start_qt()
window = Window(Settings(), [Path(sys.argv[1])])
window.analysis.reported.connect(lambda: window.runner.start())
timer = QTimer(interval=20, timeout=lambda: Path(sys.argv[1], "pid").exists() and os._exit(9))
timer.start()
application.exec()
"""


def opened(launch, library, source, body=BODY, **files):
    write_skill(library, body=body, files={"scripts/a.py": source, **files})
    studio = launch(library)
    studio.press("Ctrl+6")
    return studio


def finished(studio):
    studio.wait(lambda: not studio.window.runner.is_running)
    return studio.output.toPlainText()


def run_with(studio, value):
    studio.type(studio.blank_0, value, replace=True)
    studio.click("Run")
    return finished(studio)


def run_cases(studio):
    studio.do("test_skill")
    studio.wait(lambda: studio.run_tests.text() == "Run all" and studio.tests_summary.text())
    return studio.tests_summary.text()


def test_a_placeholder_is_a_box_that_must_be_filled(launch, library):
    studio = opened(launch, library, AMOUNT)
    assert "Fill in “plant”" in run_with(studio, "")
    assert "scripts/a.py --plant fern" in run_with(studio, "fern")
    assert "Give it 200 ml today\n✓ Finished" in studio.output.toPlainText()


def test_a_traceback_line_is_a_link(launch, library):
    studio = opened(launch, library, AMOUNT)
    run_with(studio, "ivy")
    cursor = studio.output.document().find("line 2")
    studio.output.setTextCursor(cursor)
    cursor.setPosition(cursor.selectionStart())
    studio.output.setTextCursor(cursor)
    QTest.mouseClick(studio.output.viewport(), Qt.MouseButton.LeftButton, pos=studio.output.cursorRect().center())
    assert studio.editor.textCursor().selectedText() == AMOUNT.split("\n")[1]


def test_two_undeclared_packages_take_two_clicks_and_can_then_be_declared(launch, library, bare_python):
    studio = opened(launch, library, "import requests, bs4\nprint(requests.NAME, bs4.NAME)\n", "")
    studio.click("Run")
    finished(studio)
    assert "requests, beautifulsoup4" in studio.explanation.text()
    studio.click("Install and run")
    assert "\nrequests beautifulsoup4\n✓ Finished" in finished(studio)
    assert "agent's Python will need them too" in studio.explanation.text()
    studio.click("Declare them")
    assert (library / "plant-care/requirements.txt").read_text() == "requests\nbeautifulsoup4\n"


def test_a_variable_is_granted_masked_and_written_nowhere(launch, library, home):
    studio = opened(launch, library, "import os\nprint('key', os.environ['PLANT_KEY'])\n", "")
    studio.click("Run")
    finished(studio)
    QTimer.singleShot(0, lambda: QTest.keyClicks(studio.value_of_PLANT_KEY, "hunter2"))
    studio.answer("OK")
    studio.click("Grant…")
    studio.wait(lambda: "no keyring" in studio.notice.text())
    assert "key ••••••" in finished(studio)
    assert not [
        path
        for folder in (home, library)
        for path in folder.rglob("*")
        if path.is_file() and b"hunter2" in path.read_bytes()
    ]


def test_an_agents_two_surprises(launch, library):
    studio = opened(launch, library, "open('scripts/a.py')\n" + AMOUNT)
    studio.type(studio.blank_0, "fern")
    studio.do("run_elsewhere")
    finished(studio)
    assert "__file__" in studio.explanation.text()
    studio.do("run_sentence")
    assert "look at fern for me" in finished(studio)
    assert "crashed on the sentence" in studio.explanation.text()


def test_a_run_becomes_a_case_that_fails_with_a_diff_and_accepts_new_output(launch, library):
    studio = opened(launch, library, AMOUNT)
    cases = library / "plant-care/test_cases.json"
    run_with(studio, "fern")

    def mark_a_part():
        studio.expected.setTextCursor(studio.expected.document().find("200 ml"))
        studio.click("Only the selected part must match")

    QTimer.singleShot(0, mark_a_part)
    studio.answer("Save")
    studio.click("Save as test")
    assert json.loads(cases.read_bytes()) == [{"input": "fern", "expected": "200 ml", "match": "contains"}]
    assert run_cases(studio) == "1 passed, 0 failed"
    (library / "plant-care/scripts/a.py").write_text(AMOUNT.replace("200", "300"))
    assert run_cases(studio) == "0 passed, 1 failed"
    assert "+ Give it 300 ml today" in studio.case_diff.toPlainText()
    studio.click("Accept the new output")
    assert run_cases(studio) == "1 passed, 0 failed"


def test_the_whole_librarys_cases_run_and_can_be_cancelled(launch, library):
    cases = '[{"expected": "ok"}]'
    write_skill(library, "a", files={"a.py": "print('ok')", "test_cases.json": cases})
    write_skill(library, "b", files={"a.py": "import time; time.sleep(100)", "test_cases.json": cases})
    studio = launch(library)
    studio.do("test_library")
    studio.wait(
        lambda: (
            studio.cases.topLevelItemCount() == 2
            and "Passed" in str(studio.cases.topLevelItem(0).data(0, Qt.ItemDataRole.AccessibleDescriptionRole))
        )
    )
    studio.click("Cancel")
    studio.wait(lambda: studio.tests_summary.text() == "1 passed, 0 failed, 1 could not run")


def test_the_offline_samples_cases_pass(launch):
    studio = launch()
    for name in ("stock-return", "weekly-report"):
        studio.pick(name)
        assert run_cases(studio).endswith("passed, 0 failed")


def test_a_skill_in_the_agent_folder_convention_passes(launch, tmp_path):
    score = ROOT.parent / "shared/reports/score.py"
    if not score.exists():
        pytest.skip("../shared/reports, with skills rebuilt from bug reports, is not here")
    subprocess.run([sys.executable, "-B", score, "--write", tmp_path], check=True)
    assert run_cases(launch(tmp_path.resolve() / "agent-folder-convention")) == "2 passed, 0 failed"


def test_the_window_takes_typing_during_100_mb_of_output_and_keeps_no_more_than_the_limit(launch, library):
    studio = opened(launch, library, "import time\nfor _ in range(100_000): print('x' * 1000)\ntime.sleep(100)", "")
    studio.click("Run")
    studio.wait(lambda: studio.output.document().characterCount() > 10_000)
    studio.type(studio.editor, "typed")
    studio.wait(lambda: "too much to show" in studio.output.document().lastBlock().previous().text())
    studio.click("Stop")
    assert len(finished(studio)) < 1.01 * limits.OUTPUT_BYTES
    assert "typed" in studio.text


def test_a_script_does_not_outlive_a_studio_that_crashes(library):
    source = (
        "import os, pathlib, time\npathlib.Path('p').write_text(str(os.getpid()))\n"
        "os.rename('p', 'pid'); time.sleep(100)"
    )
    skill = write_skill(library, files={"a.py": source})
    assert subprocess.run([sys.executable, "-c", CRASH, skill], check=False).returncode == 9
    wait_for(lambda: not is_alive(int((skill / "pid").read_text())))
