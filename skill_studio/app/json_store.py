"""The studio's own small JSON files."""

import contextlib
import json
from pathlib import Path
from typing import Any

from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _

damaged: list[Path] = []  # those set aside since the user was last told


def take_damage_report() -> str:
    message = _("One of the studio's own files was damaged, and has been set aside as {path}.")
    return "\n".join(message.format(path=damaged.pop()) for _each in range(len(damaged)))


def read_store(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError:
        return {}
    except (ValueError, RecursionError):
        content = None
    if isinstance(content, dict):
        return content
    # Set aside, not overwritten: it may be a hand edit with one slip in it.
    with contextlib.suppress(OSError):
        aside = path.replace(path.with_suffix(".damaged.json"))
        damaged.append(aside)
    return {}


def table_in(path: Path, key: str) -> dict[str, dict[str, Any]]:
    """The objects that the file keeps under one key, by name."""
    table = read_store(path).get(key)
    return {name: row for name, row in table.items() if isinstance(row, dict)} if isinstance(table, dict) else {}


def update_store(path: Path, format_version: int, values: dict[str, Any]) -> None:
    """Keys that another release wrote are kept."""
    content = {"format": format_version, **read_store(path), **values}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(content, indent=2).encode())
    except OSError as error:
        raise StudioError(_("{path} could not be written: {cause}.").format(path=path, cause=cause(error))) from None
