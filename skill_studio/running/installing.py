"""Getting missing packages, or a Python, with uv. Both go into the studio's cache, never into a skill."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from skill_studio.app.folders import IS_BUNDLED, RESOURCES, cache_folder
from skill_studio.library.samples import samples_folder
from skill_studio.running.interpreters import fetched_pythons_folder
from skill_studio.running.plan import Plan

_SECONDS = 30 * 60
_PYTHON_VERSION = "3.13"


def packages_folder(skill: Path, python: str) -> Path:
    """Laid over that Python with PYTHONPATH, so a script still has the rest of it as the agent would."""
    real = os.path.realpath(python)
    # The demo's copy of a sample shares the packages of the user's own, wherever it is made.
    owner = f"sample {skill.name}" if skill.parent == samples_folder() else os.path.realpath(skill)
    identity = os.fsencode(f"{owner}\n{python}\n{real}")
    return cache_folder() / "packages" / hashlib.sha256(identity).hexdigest()[:16]


def package_installation(skill: Path, python: str, requirements: Sequence[str]) -> Plan:
    target = str(packages_folder(skill, python))
    return _uv("pip", "install", "--python", python, "--target", target, "--compile-bytecode", "--", *requirements)


def python_installation() -> Plan:
    return _uv(
        "python",
        "install",
        _PYTHON_VERSION,
        "--install-dir",
        str(fetched_pythons_folder()),
        "--no-bin",
        "--no-registry",
    )


def _uv(*arguments: str) -> Plan:
    from uv import find_uv_bin

    # The whole environment, for the user's proxies and mirrors. uv does not read pip's variable by itself.
    mirror = {"UV_DEFAULT_INDEX": index} if (index := os.environ.get("PIP_INDEX_URL")) else {}
    # Not the skill's folder, where a uv.toml could name another index.
    cache_folder().mkdir(parents=True, exist_ok=True)
    program = str(RESOURCES.parent / ("uv.exe" if os.name == "nt" else "uv")) if IS_BUNDLED else find_uv_bin()
    return Plan((program, *arguments), cache_folder(), mirror | dict(os.environ), _SECONDS)
