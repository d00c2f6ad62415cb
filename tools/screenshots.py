"""Takes the manual's pictures from a real window with the samples: python tools/screenshots.py

With --review FOLDER it takes every screen there instead, in both languages and both themes, to be looked over.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from skill_studio.app.progress import Progress
from skill_studio.app.settings import Settings
from skill_studio.hosts.targets import all_targets
from skill_studio.library.samples import copy_samples
from skill_studio.sharing.installing import install, plan_installation, skills_folder
from skill_studio.ui.application import new_window, start_qt
from skill_studio.ui.window import Window

DOCS = Path(__file__).parent.parent / "docs"
IN_THE_MANUAL = ("window", "simple", "new-skill", "why", "install")
Keep = Callable[[str, QWidget], None]


def wait(done: Callable[[], object] = bool, seconds: float = 10) -> None:
    end = time.monotonic() + seconds
    while not done() and time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def type_into(parent: QWidget, **texts: str) -> None:
    for name, text in texts.items():
        box = parent.findChild(QWidget, name)
        (box.setPlainText if isinstance(box, QPlainTextEdit) else box.setText)(text)


def dialogs(window: Window) -> Iterator[tuple[str, Callable[[], object], dict[str, str]]]:
    """Each with what opens it, and what to type into it."""
    answers = {
        "new_name": "plant-care",
        "answer_gives": "A watering plan for a house plant",
        "answer_when": "asks how often to water a plant",
        "answer_when_not": "lawns",
        "new_wanted": "How often do I water a fern?\nMy orchid's leaves are drooping",
    }
    yield "new-skill", window.commands["new_skill"].trigger, answers
    yield "install", window.commands["install"].trigger, {}
    yield "import", lambda: window.extras.import_from(str(window.workspace.skill.parent)), {}
    yield "search", window.commands["search_all"].trigger, {"picker_text": "retry"}
    window.playground.phrase.setText("Was selling my Nvidia a good move?")
    yield "why", window.playground.findChild(QWidget, "why").click, {}
    for command in ("new_version", "palette", "overview", "set_up", "set_up_model", "prepare_offline"):
        yield command, window.commands[command].trigger, {}


def take_all(window: Window, keep: Keep) -> None:
    window.playground.phrase.setText("I bought shares at 40 and sold at 52. How much did I make?")
    wait(lambda: window.runner.can_start)
    window.focus_arguments()
    window.runner.form.restore(window.runner.form.template, ["40", "52", "100"])
    window.runner.start()
    wait(lambda: not window.runner.is_running)
    window.focus_description()
    keep("window", window)
    window.mode.choose(simple=True)
    window.runner.start()
    wait(lambda: not window.runner.is_running)
    keep("simple", window)
    window.mode.choose(simple=False)
    for name, opening, typed in dialogs(window):
        taken: list[bool] = []

        def take(name: str = name, typed: dict[str, str] = typed, taken: list[bool] = taken) -> None:
            dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
            type_into(dialog, **typed)
            keep(name, dialog)
            dialog.reject()
            taken.append(True)

        QTimer.singleShot(700, take)
        opening()
        wait(lambda taken=taken: taken)
    window.page.show_history()
    window.playground.show_side(of_model=True)
    keep("history", window)


def stock(home: Path) -> Path:
    """A project with the samples, one of which has a stale copy and an edited one."""
    os.environ.update(HOME=str(home), USERPROFILE=str(home), SKILL_STUDIO_HOME=str(home / "studio"))
    # The pictures must not show where this machine keeps its Python.
    os.environ["PATH"] = os.defpath + os.pathsep + os.environ["PATH"]
    skill = Path(shutil.copytree(copy_samples(), home / "my-project/.agents/skills"), "stock-return")
    text = (skill / "SKILL.md").read_text("utf-8")
    for target_id, version in (("claude-code", "0.9.0"), ("qwen-code", "1.0.0"), ("cursor", "1.0.0")):
        wording = (
            text.replace("1.0.0", version)
            if version == "1.0.0"
            else text.replace("1.0.0", version).replace(" and retry once", "")
        )
        (skill / "SKILL.md").write_text(wording, "utf-8")
        target = all_targets()[target_id]
        install(plan_installation(skill, skills_folder(target, None), (target,)), False, Progress())
    (home / ".cursor/skills/stock-return/SKILL.md").write_text(text + "\nAlways answer in euros.\n", "utf-8")
    return skill


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--review", type=Path, metavar="FOLDER")
    review = parser.parse_args().review
    application = start_qt()
    for language, theme in [(each, theme) for each in ("en", "zh_CN") for theme in ("light", "dark")][
        : 4 if review else 1
    ]:

        def keep(name: str, widget: QWidget, look: str = f"{language}-{theme}") -> None:
            if review or name in IN_THE_MANUAL:
                wait(seconds=1)
                widget.grab().save(str(review / f"{name}-{look}.png" if review else DOCS / f"{name}.png"))

        with tempfile.TemporaryDirectory() as home:
            skill = stock(Path(home))
            window = new_window(Settings(theme=theme, mode="full"), [skill.parents[2]], language)
            window.workspace.show(skill)
            window.resize(*((1272, 676) if review else (1400, 860)))
            window.show()
            take_all(window, keep)
            window.close()
            window.deleteLater()
            application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


if __name__ == "__main__":
    main()
