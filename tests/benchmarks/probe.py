"""Starts one program as its user would, does one job in its window, and prints the timings as JSON.

probe.py studio|retext launch|typing|library|memory|features|running PATH STARTED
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
    return figures | {"switch ms": median(switches), "worst search ms": max(searches)}


def psutil_process():
    return importlib.import_module("psutil").Process()


def used():
    """Megabytes and processor seconds, of the window and its worker together."""
    family = [psutil_process(), *psutil_process().children()]
    return sum(each.memory_info().rss for each in family) / 2**20, sum(sum(each.cpu_times()[:2]) for each in family)


def settle(window):
    """Until the worker has nothing left to do."""
    spin(100, lambda: window.library.summaries and not window.library.waiting)
    worker, before = psutil_process().children()[0], -1
    while (now := sum(worker.cpu_times()[:2])) - before > 0.02:
        before = now
        spin(1)


def memory(window):
    window.playground.phrase.setText("when should I water my fern")
    settle(window)
    figures, tree = {"at first MB": used()[0]}, window.tree_panel.tree
    for title, rows in (("after opening 100 MB", tree.matches[:100]), ("after 500 more MB", tree.matches[100:600])):
        for row in rows:
            tree.setCurrentItem(row)
            spin(5, lambda: window.analysis.is_current)
            Application.sendPostedEvents(None, core.QEvent.Type.DeferredDelete)
        figures[title] = used()[0]
    spin(2)
    loop, before = core.QEventLoop(), used()[1]
    core.QTimer.singleShot(5000, loop.quit)
    loop.exec()
    return figures | {"idle CPU %": (used()[1] - before) / 5 * 100}


def features(window):
    """Each from its command to its result on screen."""
    settle(window)
    figures, stalls = {}, []

    def named(name):
        return window.findChildren(widgets.QWidget, name)[-1]

    def measure(title, act, is_done):
        start = time.perf_counter()
        act()
        stalls.append(max(since(start), spin(100, is_done)))
        figures[f"{title} ms"] = since(start)
        for dialog in window.findChildren(widgets.QDialog):
            dialog.reject()
        spin(0.2)

    def find(command, text):
        window.commands[command].trigger()
        named("picker_text").setText(text)

    def has_found():
        return named("picker_note").text() not in ("", "Searching…")

    measure("overview", window.commands["overview"].trigger, lambda: "compete" in named("overview_note").text())
    measure("search all files, no hit", lambda: find("search_all", "zebra"), has_found)
    measure("search again", lambda: find("search_all", "giraffe"), has_found)
    measure("search, many hits", lambda: find("search_all", "soil"), has_found)
    measure("quick open", lambda: find("quick_open", "plant-77 ref"), has_found)
    window.form.description.insertPlainText("x")
    measure("save", window.commands["save"].trigger, lambda: True)
    measure("history", window.page.show_history, lambda: named("history_diff").toPlainText())
    return figures | {"worst stall ms": max(stalls)}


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
    figures = launched if job == "launch" else globals()[job](window)
    print(json.dumps(figures), flush=True)
    # Whatever the program puts off until after the first paint also happens once, as it would for a user.
    spin(0.8)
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
