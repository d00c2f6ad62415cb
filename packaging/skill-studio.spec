# For PyInstaller. packaging/bundle.py runs it, once it has made the icon and the notices.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules
from uv import find_uv_bin

from skill_studio import __version__

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))
shipped = [
    (str(path), str("skill_studio" / path.parent.relative_to(ROOT)))
    for folder in ("resources", "skills")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
analysis = Analysis(
    [str(ROOT / "packaging/entry.py")],
    pathex=[str(ROOT)],
    datas=[*shipped, (str(ROOT / "build/THIRD-PARTY-NOTICES.txt"), ".")],
    binaries=[(find_uv_bin(), "skill_studio"), *collect_dynamic_libs("ctranslate2")],
    hiddenimports=[*collect_submodules("skill_studio"), *collect_submodules("huggingface_hub")],
    # Readline is under the GPL. The rest are only optional to what is used.
    excludes=["readline", "tkinter", "torch", "transformers", "pytest", "mypy", "setuptools", "PIL"],
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)


# Windows and macOS keep a program with a window apart from one with a terminal.
programs = [program("skill-studio", True)]
if sys.platform != "linux":
    programs.insert(0, program("Skill Studio", False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="skill-studio")
if sys.platform == "darwin":
    BUNDLE(folder, name="Skill Studio.app", icon=ICON, version=__version__, info_plist={"LSBackgroundOnly": False})
