import json
import sys

import psutil
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QHeaderView, QLabel, QWidget

from tests.support import write_skill

WAITS = "import os, time\nprint(os.getpid())\ntime.sleep(100)\n"


def test_a_phrase_is_kept_and_tried_again_after_each_edit(launch, library):
    skill = write_skill(library)
    studio = launch(library)
    studio.type(studio.phrase, "When should I water my plants?")
    studio.wait(lambda: "Likely loads plant-care" in studio.verdict.text())
    studio.click("Should load")
    studio.wait(lambda: studio.phrases_score.text() == "1 of 1 right")
    assert json.loads((skill / "evals/triggers.json").read_bytes())[0]["should_trigger"] is True
    studio.type(studio.description, "Files tax returns. Do not use for watering plants.", replace=True)
    studio.wait(lambda: studio.phrases_score.text() == "0 of 1 right")
    assert "rules it out" in studio.reason.text()


def test_output_streams_and_stop_ends_the_script(launch, library):
    write_skill(library, files={"scripts/wait.py": WAITS})
    studio = launch(library)
    studio.press("Ctrl+R")
    studio.wait(lambda: studio.output.toPlainText().strip().rpartition("\n")[2].isdigit())
    process_id = int(studio.output.toPlainText().split()[-1])
    studio.click("Stop")
    studio.wait(lambda: "Stopped" in studio.output.toPlainText())
    assert not psutil.pid_exists(process_id)


def test_an_edited_script_is_saved_before_it_runs_and_ends_with_the_window(launch, library):
    write_skill(library, files={"scripts/wait.py": WAITS})
    studio = launch(library)
    studio.pick("plant-care", "scripts/wait.py")
    studio.type(studio.editor, "print('edited'); ")
    studio.press("Ctrl+R")
    studio.wait(lambda: studio.output.toPlainText().strip().rpartition("\n")[2].isdigit())
    *_command, edited, process_id = studio.output.toPlainText().split()
    studio.window.close()
    assert (edited, psutil.pid_exists(int(process_id))) == ("edited", False)


def test_a_worker_that_dies_is_replaced_and_told_of_unsaved_text(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.type(studio.description, "Files tax returns.", replace=True)
    studio.settle()
    for child in psutil.Process().children():
        if "--worker" in child.cmdline():
            child.kill()
    studio.type(studio.phrase, "file my tax return")
    studio.wait(lambda: "loads plant-care" in studio.verdict.text())


def test_users_text_is_never_markup(launch, library):
    write_skill(library, description='"Waters <b>plants</b> & <img src=x>"')
    studio = launch(library)
    studio.type(studio.phrase, "water plants")
    studio.wait(studio.verdict.text)
    assert "<img" not in studio.reason.text()
    guessing = [label for label in studio.window.findChildren(QLabel) if label.textFormat() == Qt.TextFormat.AutoText]
    assert guessing == []


def test_everything_that_takes_focus_has_a_name_and_no_shortcut_is_shared(launch):
    studio = launch()
    studio.click("More fields ▸")
    studio.do("replace")
    nameless = [
        widget
        for widget in studio.window.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), QComboBox)
        and not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))
    ]
    assert nameless == []
    keys = [key.toString() for action in studio.window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_the_window_fits_a_small_screen_with_everything_open(launch):
    studio = launch()
    studio.click("More fields ▸")
    studio.do("replace")
    studio.press("Ctrl+6")

    # Rows that wrap settle only once they know their width.
    def fits():
        studio.window.resize(1280, 680)
        return studio.window.size().toTuple() == (1280, 680) and studio.window.minimumSizeHint().height() <= 680

    studio.wait(fits)


def test_icons_are_drawn_once_and_then_come_from_the_cache(launch):
    first = launch()
    first.wait(lambda: not first.window.commands["save"].icon().isNull())
    assert not launch().window.commands["save"].icon().isNull()
    assert "qtawesome" not in sys.modules
