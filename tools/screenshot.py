"""Takes the README's picture from a real window with the samples: python tools/screenshot.py"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QPlainTextEdit

from skill_studio.app.settings import Settings
from skill_studio.library.samples import copy_samples
from skill_studio.ui.application import start_qt
from skill_studio.ui.window import Window

PICTURE = Path(__file__).parent.parent / "docs" / "window.png"


def wait(done: Callable[[], object] = bool, seconds: float = 10) -> None:
    end = time.monotonic() + seconds
    while not done() and time.monotonic() < end:
        QApplication.processEvents()
        time.sleep(0.005)


def main(home: Path) -> None:
    os.environ.update(HOME=str(home), USERPROFILE=str(home), SKILL_STUDIO_HOME=str(home / "studio"))
    project = home / "my-project"
    (project / ".agents").mkdir(parents=True)
    copy_samples().rename(project / ".agents/skills")
    _application = start_qt()
    window = Window(Settings(theme="light"), [project])
    window.workspace.show(project / ".agents/skills/stock-return")
    window.resize(1400, 860)
    window.show()
    window.playground.phrase.setText("I bought shares at 40 and sold at 52. How much did I make?")
    wait(lambda: window.runner.can_start)
    window.focus_arguments()
    window.runner.form.restore(window.runner.form.template, ["40", "52", "100"])
    window.runner.start()
    wait(lambda: "Finished" in window.findChild(QPlainTextEdit, "output").toPlainText())
    window.form.description.setFocus()
    wait(seconds=1.5)
    window.grab().save(str(PICTURE))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
