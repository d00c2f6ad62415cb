"""The demo's throwaway home: the samples, and the two faulty skills that its tour mends."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from skill_studio.app.folders import DEMO_VARIABLE, RESOURCES, demo_folder
from skill_studio.app.i18n import language
from skill_studio.library.operations import create_file
from skill_studio.library.samples import copy_samples
from skill_studio.skill.names import SKILL_FILE

VAGUE, BROKEN, SCRIPTED = "my-helper", "packing-list", "stock-return"


@contextlib.contextmanager
def demo_home() -> Iterator[None]:
    """While it lasts, the studio's settings and data and every agent's folder are in a temporary one."""
    with tempfile.TemporaryDirectory(prefix="skill-studio-demo-", ignore_cleanup_errors=True) as folder:
        os.environ[DEMO_VARIABLE] = os.path.realpath(folder)
        try:
            yield
        finally:
            del os.environ[DEMO_VARIABLE]


def stock_demo() -> Path:
    """Empty the demo's home and fill it again. Returns the folder with its skills."""
    home = demo_folder()
    assert home
    for path in home.iterdir():
        shutil.rmtree(path, ignore_errors=True)
    samples = copy_samples()
    for name in (VAGUE, BROKEN):
        create_file(
            samples / name / SKILL_FILE, (RESOURCES / "templates" / language() / f"tour-{name}.md").read_bytes()
        )
    return samples
