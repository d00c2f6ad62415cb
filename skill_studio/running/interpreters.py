"""Which program runs a script."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import cache_folder
from skill_studio.app.i18n import _
from skill_studio.running.environment import users_path

_BY_EXTENSION = {".py": "python3", ".sh": "bash", ".bash": "bash", ".ps1": "pwsh"}
_BY_EXTENSION |= {".js": "node", ".mjs": "node", ".cjs": "node", ".rb": "ruby", ".pl": "perl"}
_OTHER_NAMES = {"python3": ("python", "py"), "python": ("python3", "py"), "pwsh": ("powershell",), "bash": ("sh",)}
_IN_AN_ENVIRONMENT = ("bin/python3", "Scripts/python.exe", "python.exe")
_OPTIONS = {"pwsh": ("-NoProfile", "-File")}


def is_script(folder: Path, file: str) -> bool:
    extension = os.path.splitext(file)[1].lower()
    return extension in _BY_EXTENSION or (not extension and bool(_shebang(folder / file)))


class NoInterpreter(StudioError):
    def __init__(self, message: str, is_python: bool) -> None:
        super().__init__(message)
        self.is_python = is_python


def interpreter_for(script: Path, python: str = "") -> tuple[str, ...]:
    """The program's full path, and its options. Python is the chosen one, or else as `python3` would find it."""
    usual = _BY_EXTENSION.get(script.suffix.lower(), "")
    words = (_shebang(script) if usual in ("", "bash") else []) or [usual, *_OPTIONS.get(usual, ())]
    if not words[0]:
        message = _("{name} is not a script that the studio can run: Python, shell, Node, PowerShell, or a #! line.")
        raise StudioError(message.format(name=script.name))
    name = os.path.basename(words[0])
    if python and is_python(name):
        return python_at(python), *words[1:]
    program = words[0] if os.path.isabs(words[0]) and os.path.isfile(words[0]) else next(_on_path(name), None)
    program = program or (next(_fetched_pythons(), None) if is_python(name) else None)
    if not program:
        message = _("{name} needs {program}, which is not installed or not on the PATH.")
        raise NoInterpreter(message.format(name=script.name, program=name), is_python(name))
    return program, *words[1:]


def is_run_by(program: str, script: str) -> bool:
    """Whether this bare name is the program that the studio would start the script with, or one that stands for it."""
    usual = _BY_EXTENSION.get(os.path.splitext(script)[1].lower())
    return usual is not None and program in (usual, *_OTHER_NAMES.get(usual, ()))


def is_python(program: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:python|pypy)[\d.]*t?(?:\.exe)?|py(?:\.exe)?", os.path.basename(program)))


def python_at(chosen: str) -> str:
    """The program for a Python that was chosen by its name, its path or its virtual environment's folder."""
    for candidate in (*(os.path.join(chosen, inner) for inner in _IN_AN_ENVIRONMENT), chosen):
        if program := shutil.which(candidate, path=users_path()):
            # Not resolved: the link is what makes it a virtual environment's.
            return os.path.abspath(program)
    raise NoInterpreter(_("There is no Python at {path}. Choose another.").format(path=chosen), is_python=False)


def pythons_for(skill: Path) -> list[str]:
    """Those on PATH, the virtual environments in and above the skill, and one that the studio fetched."""
    on_path = {os.path.realpath(program): program for program in reversed(list(_on_path("python3")))}
    folders = [folder / name for folder in (skill, *skill.parents) for name in (".venv", "venv")]
    environments = [
        str(folder) for folder in folders if os.path.isfile(folder / "pyvenv.cfg") and str(folder) != sys.prefix
    ]
    return [*reversed(on_path.values()), *environments, *_fetched_pythons()]


def fetched_pythons_folder() -> Path:
    return cache_folder() / "python"


def _fetched_pythons() -> Iterator[str]:
    for pattern in ("cpython-*/bin/python3", "cpython-*/python.exe"):
        yield from map(str, sorted(fetched_pythons_folder().glob(pattern))[-1:])


def _on_path(name: str) -> Iterator[str]:
    for spelling in (name, *_OTHER_NAMES.get(name, ())):
        for folder in users_path().split(os.pathsep):
            # A full path keeps `which` from trying the current folder first, as it does on Windows.
            found = shutil.which(os.path.join(folder, spelling + (".exe" if os.name == "nt" else "")))
            if found and not _is_store_stub(found):
                yield found


def _is_store_stub(program: str) -> bool:
    """Windows ships a python.exe that only opens the Store. A Python from the Store has pip.exe beside it."""
    folder = Path(program).parent
    return (
        folder.name == "WindowsApps" and Path(program).stem.startswith("python") and not (folder / "pip.exe").exists()
    )


def _shebang(script: Path) -> list[str]:
    try:
        if not script.is_file():
            return []
        with script.open("rb") as file:
            line = file.readline(256).decode("utf-8-sig", errors="replace")
    except OSError:
        return []
    words = line[2:].split() if line.startswith("#!") else []
    if words and os.path.basename(words[0]) == "env":
        return words[2:] if words[1:2] == ["-S"] else words[1:]
    return words
