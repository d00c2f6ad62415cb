"""What the user has chosen for running one skill's scripts: a Python, and the variables that it may have."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_studio.app.folders import config_folder, demo_folder
from skill_studio.app.i18n import _
from skill_studio.app.json_store import table_in, update_store
from skill_studio.app.secrets import forget_secret, keep_secret, kept_secret
from skill_studio.library.contents import some_of
from skill_studio.library.files import real_path
from skill_studio.running.environment import Granted, is_always_given, looks_secret
from skill_studio.running.needs import source_of
from skill_studio.skill.script_source import variables_read

FORMAT = 1


@dataclass(frozen=True)
class Grant:
    typed: bool  # its value was typed here, and is not taken from the studio's own environment
    secret: bool


@dataclass(frozen=True)
class Setup:
    python: str = ""  # "" for the one on PATH
    grants: dict[str, Grant] = field(default_factory=dict)


def setup_of(skill: Path) -> Setup:
    entry = _entry(skill)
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
            kept &= keep_secret(_account(skill, name), value)
    return kept


def variables_in(skill: Path, scripts: Iterable[str]) -> list[str]:
    """The variables that the scripts read, and are not given anyway."""
    names = (name for script in dict.fromkeys(scripts) for name in variables_read(script, source_of(skill / script)))
    return [name for name in dict.fromkeys(names) if not is_always_given(name)]


def revoke(skill: Path, name: str) -> None:
    setup = setup_of(skill)
    if name in setup.grants and setup.grants[name].typed:
        forget_secret(_account(skill, name))
    _store(skill, Setup(setup.python, {other: each for other, each in setup.grants.items() if other != name}))


def end_grants(skill: Path) -> None:
    for name in setup_of(skill).grants:
        revoke(skill, name)


def mark_imported(skill: Path) -> None:
    """It is somebody else's code now, so what was granted to the skill that lay here ends."""
    end_grants(skill)
    _amend(skill, imported=True, allowed=False)


def untried_imports(skills: Iterable[Path]) -> list[Path]:
    entries = table_in(_file(), "skills")
    return [skill for skill in skills if entries.get(str(real_path(skill)), {}).get("imported") is True]


def allow_to_run(skill: Path) -> None:
    if not is_allowed_to_run(skill):
        _amend(skill, imported=False, allowed=_folder_id(skill))


def is_allowed_to_run(skill: Path) -> bool:
    """Whether the user has started one of its scripts before."""
    return _entry(skill).get("allowed") == _folder_id(skill) != 0


def first_run_notice(imported: Iterable[Path]) -> str:
    message = _(
        "This is the first run of {names} since the import. Scripts act with your own permissions: they can read and "
        "change your files."
    )
    return message.format(names=some_of(skill.name for skill in imported))


def move_setup(old: Path, new: Path) -> None:
    """After a rename. Both are real paths."""
    if not (entry := _entry(old)):
        return
    _amend(new, **entry)
    for name in (name for name, grant in setup_of(new).grants.items() if grant.typed):
        if (value := kept_secret(_account(old, name))) is not None:
            keep_secret(_account(new, name), value)
        forget_secret(_account(old, name))
    _amend(old, grants={}, imported=False)


def granted_values(skill: Path) -> Granted:
    """It may wait for the keyring to be unlocked. A variable whose value has gone is left out."""
    values, secrets = {}, []
    for name, each in setup_of(skill).grants.items():
        value = kept_secret(_account(skill, name)) if each.typed else None if demo_folder() else os.environ.get(name)
        if value is not None:
            values[name] = value
            secrets += [value] if each.secret or looks_secret("", value) else []
    return Granted(values, tuple(secrets))


def _account(skill: Path, name: str) -> str:
    return f"{name} for {real_path(skill)}"


def _folder_id(skill: Path) -> int:
    try:
        return skill.stat().st_ino
    except OSError:
        return 0


def _file() -> Path:
    return config_folder() / "running.json"


def _store(skill: Path, setup: Setup) -> None:
    grants = {name: vars(each) for name, each in setup.grants.items()}
    _amend(skill, folder_id=_folder_id(skill), python=setup.python, grants=grants)


def _amend(skill: Path, **values: object) -> None:
    skills, key = table_in(_file(), "skills"), str(real_path(skill))
    update_store(_file(), FORMAT, {"skills": skills | {key: skills.get(key, {}) | values}})


def _entry(skill: Path) -> dict[str, Any]:
    return table_in(_file(), "skills").get(str(real_path(skill)), {})
