"""What the user has chosen for running one skill's scripts: a Python, and the variables that it may have."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.folders import config_folder
from skill_studio.app.i18n import _
from skill_studio.library.files import real_path
from skill_studio.running.environment import Granted, is_always_given, looks_secret
from skill_studio.running.needs import source_of
from skill_studio.skill.script_source import variables_read

FORMAT = 1
_KEYRING_SERVICE = "skill-studio"
# Values for which no keyring could be had. They last until the studio closes.
_in_memory: dict[str, str] = {}


@dataclass(frozen=True)
class Grant:
    typed: bool  # its value was typed here, and is not taken from the studio's own environment
    secret: bool


@dataclass(frozen=True)
class Setup:
    python: str = ""  # "" for the one on PATH
    grants: dict[str, Grant] = field(default_factory=dict)


def setup_of(skill: Path) -> Setup:
    entry = _stored().get("skills", {}).get(str(real_path(skill)))
    try:
        # Another folder at the same path is another skill.
        if entry["folder_id"] == _folder_id(skill):
            return Setup(
                entry["python"], {name: Grant(each["typed"], each["secret"]) for name, each in entry["grants"].items()}
            )
    except (KeyError, TypeError, AttributeError):
        pass
    return Setup()


def apply_choices(skill: Path, python: str, decisions: Mapping[str, tuple[str | None, bool] | None]) -> bool:
    """For each variable None revokes it; otherwise a value (None to leave it be), and whether that is secret.

    False if a value could be kept only in memory.
    """
    _store(skill, Setup(python, setup_of(skill).grants))
    kept = True
    for name, decision in decisions.items():
        if decision is None:
            revoke(skill, name)
            continue
        setup, (value, secret) = setup_of(skill), decision
        typed = value is not None or (name in setup.grants and setup.grants[name].typed)
        _store(skill, Setup(python, setup.grants | {name: Grant(typed, secret)}))
        if value is not None:
            _in_memory[_account(skill, name)] = value
            kept &= _with_keyring("set_password", _account(skill, name), value)[0]
    return kept


def variables_in(skill: Path, scripts: Iterable[str]) -> list[str]:
    """The variables that the scripts read, and are not given anyway."""
    names = (name for script in dict.fromkeys(scripts) for name in variables_read(script, source_of(skill / script)))
    return [name for name in dict.fromkeys(names) if not is_always_given(name)]


def revoke(skill: Path, name: str) -> None:
    setup = setup_of(skill)
    _forget_value(skill, name, setup)
    _store(skill, Setup(setup.python, {other: each for other, each in setup.grants.items() if other != name}))


def end_grants(skill: Path) -> None:
    for name in setup_of(skill).grants:
        revoke(skill, name)


def granted_values(skill: Path) -> Granted:
    """It may wait for the keyring to be unlocked. A variable whose value has gone is left out."""
    values, secrets = {}, []
    for name, each in setup_of(skill).grants.items():
        account = _account(skill, name)
        value = (
            (_in_memory.get(account) or _with_keyring("get_password", account)[1])
            if each.typed
            else os.environ.get(name)
        )
        if value is not None:
            values[name] = value
            secrets += [value] if each.secret or looks_secret("", value) else []
    return Granted(values, tuple(secrets))


def _forget_value(skill: Path, name: str, setup: Setup) -> None:
    _in_memory.pop(_account(skill, name), None)
    if name in setup.grants and setup.grants[name].typed:
        _with_keyring("delete_password", _account(skill, name))


def _with_keyring(operation: str, *arguments: str) -> tuple[bool, str | None]:
    import keyring

    try:
        return True, getattr(keyring, operation)(_KEYRING_SERVICE, *arguments)
    except Exception:  # each system's backend fails in its own way
        return False, None


def _account(skill: Path, name: str) -> str:
    return f"{name} for {real_path(skill)}"


def _folder_id(skill: Path) -> int:
    try:
        return skill.stat().st_ino
    except OSError:
        return 0


def _stored() -> dict[str, Any]:
    try:
        content = json.loads((config_folder() / "running.json").read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) and isinstance(content.get("skills"), dict) else {}


def _store(skill: Path, setup: Setup) -> None:
    content = {"format": FORMAT, "skills": {}, **_stored()}
    key, grants = str(real_path(skill)), {name: vars(each) for name, each in setup.grants.items()}
    old = content["skills"].get(key)
    new = {"folder_id": _folder_id(skill), "python": setup.python, "grants": grants}
    content["skills"][key] = old | new if isinstance(old, dict) else new
    try:
        config_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(config_folder() / "running.json", json.dumps(content, indent=2).encode())
    except OSError as error:
        raise StudioError(_("The choice could not be stored: {cause}.").format(cause=cause(error))) from None
