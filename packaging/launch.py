"""Install Skill Studio into .venv in this checkout, then start it.

    python packaging/launch.py [ARGUMENT...]         the window, or a command such as `check skills`
    python packaging/launch.py --test [ARGUMENT...]  the tests

It installs only on the first run and after pyproject.toml changes.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Skill Studio into .venv. The first time takes a minute or two.", file=sys.stderr)
    has_pip = PYTHON.exists() and subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit("The environment could not be made. On Debian and Ubuntu: sudo apt install python3-venv")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed. The messages above say why.")
    # pip compiles only what it copies, and the window starts sooner from compiled files.
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "skill_studio"])
    stamp.write_text(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Skill Studio needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["--test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    # -P: a Python file in the current folder must not stand in for a library.
    return subprocess.call([PYTHON, "-P", "-m", "skill_studio", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
