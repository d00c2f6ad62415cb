"""Starts one program as its user would, does one job in its window, and prints the timings as JSON.

probe.py studio|retext launch|typing|library|running PATH STARTED
"""

import importlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

# ReText's helper process imports this file again, with the arguments that ReText was given.
program, job, path, started = json.loads(os.environ.setdefault("PROBE", json.dumps(sys.argv[1:])))
binding = "PySide6" if program == "studio" else "PyQt6"
core, widgets = (importlib.import_module(f"{binding}.{name}") for name in ("QtCore", "QtWidgets"))
Application = widgets.QApplication


def since(start):
    return (time.perf_counter() - start) * 1000


def median(values):
    return sorted(values)[len(values) // 2]


def spin(seconds, until=None):
    """Run the event loop, and return the longest that it was kept from waiting."""
    end, worst = time.perf_counter() + seconds, 0
    while time.perf_counter() < end and not (until and until()):
        start = time.perf_counter()
        Application.processEvents()
        worst = max(worst, since(start))
        time.sleep(0.0005)
    return worst


def type_into(widget, name):
    test = importlib.import_module(f"{binding}.QtTest").QTest
    widget.setFocus()
    spin(0.3)
    keys, stalls = [], []
    for character in "the quick brown fox waters the lazy fern ":
        start = time.perf_counter()
        test.keyClick(widget, character)
        Application.processEvents()
        keys.append(since(start))
        stalls.append(spin(0.12))
    return {f"{name}keystroke ms": median(keys), f"{name}worst stall ms": max(*keys, *stalls, spin(0.6))}


def typing(window):
    editor = next(
        each
        for each in Application.allWidgets()
        if each.objectName() == "editor" or type(each).__name__ == "ReTextEdit"
    )
    if program == "retext":
        window.enableLivePreview(True)
    else:
        window.playground.phrase.setText("when should I water my fern")
    spin(2)
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().findBlockByNumber(editor.document().blockCount() // 2).position())
    editor.setTextCursor(cursor)
    figures = type_into(editor, "")
    if program == "studio":
        figures |= type_into(window.form.description, "form ")
        answers = []
        window.analysis.answered.connect(answers.append)
        start = time.perf_counter()
        window.form.description.insertPlainText("x")
        spin(5, lambda: answers and window.analysis.is_current)
        figures["problems and verdict after ms"] = since(start)
    return figures


def library(window):
    import psutil

    stall = spin(60, lambda: window.library.contents)
    figures = {"tree usable ms": (time.time() - float(started)) * 1000}
    total = sum(len(group.skills) for group in window.library.contents.groups)
    stall = max(stall, spin(120, lambda: len(window.library.summaries) == total and not window.library.waiting))
    figures |= {"all checked ms": (time.time() - float(started)) * 1000, "worst stall ms": stall}
    tree, switches, searches = window.tree_panel.tree, [], []
    for row in tree.matches[1:100]:
        start = time.perf_counter()
        tree.setCurrentItem(row)
        Application.processEvents()
        switches.append(since(start))
        spin(0.03)
    for words in ("p", "plant1", "plant12", "zzz", ""):
        start = time.perf_counter()
        window.tree_panel.search.setText(words)
        Application.processEvents()
        searches.append(since(start))
    memory = sum(process.memory_info().rss for process in [psutil.Process(), *psutil.Process().children()])
    return figures | {"switch ms": median(switches), "worst search ms": max(searches), "memory MB": memory / 2**20}


def running(window):
    import psutil

    from skill_studio.running.interpreters import interpreter_for

    # The Python that the studio picks, which may be a version manager's slow stand-in.
    script = Path(path, "plant-0/scripts/chatter.py")
    runner, added, python = window.runner, [], interpreter_for(script)
    spin(10, lambda: runner.can_start)
    window.focus_arguments()
    for _run in range(11):
        start = time.perf_counter()
        subprocess.run([*python, script, "1"], capture_output=True, check=True)
        alone = since(start)
        runner.form.restore(runner.form.template, ["1"])
        start = time.perf_counter()
        runner.start()
        spin(10, lambda: not runner.is_running)
        added.append(since(start) - alone)
    before = psutil.Process().memory_info().rss
    runner.form.restore(runner.form.template, ["100000"])
    runner.start()
    stall = spin(60, lambda: not runner.is_running)
    return {
        "added to the first run ms": added[0],
        "added to a run ms": median(added),
        "worst stall in 100 MB ms": stall,
        "memory added by 100 MB, MB": (psutil.Process().memory_info().rss - before) / 2**20,
    }


class FirstPaint(core.QObject):
    def eventFilter(self, watched, event):
        if event.type() == core.QEvent.Type.Paint:
            watched.removeEventFilter(self)
            core.QTimer.singleShot(0, lambda: work(watched))
        return False


def work(window):
    launched = {"ms": (time.time() - float(started)) * 1000}
    figures = launched if job == "launch" else {"typing": typing, "library": library, "running": running}[job](window)
    print(json.dumps(figures), flush=True)
    # Whatever the program puts off until after the first paint also happens once, as it would for a user.
    spin(0.3)
    if program == "studio":
        window.drafts.drop_all()
    os._exit(0)


def show(window, real_show=widgets.QMainWindow.show):
    window.installEventFilter(FirstPaint(window))
    real_show(window)


if __name__ == "__main__":
    widgets.QMainWindow.show = show
    sys.argv = [program, path]
    importlib.import_module("skill_studio.cli.main" if program == "studio" else "ReText.__main__").main()
