import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FIRST_LAUNCH = """
from PySide6.QtCore import QTimer
import skill_studio
from skill_studio.app.settings import Settings
from skill_studio.ui.application import start_qt
from skill_studio.ui.window import Window
application = start_qt()
window = Window(Settings(), [])
window.show()
print(skill_studio.__file__)
window.analysis.phrases_tried.connect(lambda saved: (print(len(saved.results)), window.close()))
application.exec()
"""


def test_the_wheel_runs_outside_the_checkout_with_its_resources_and_samples(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    result = subprocess.run(
        [sys.executable, "-c", FIRST_LAUNCH], cwd=tmp_path / "site", capture_output=True, text=True, check=True
    )
    package, phrases = result.stdout.splitlines()[:2]
    assert Path(package).resolve().is_relative_to(tmp_path.resolve())
    assert int(phrases) > 0
