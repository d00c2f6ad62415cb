"""What the window remembers between launches."""

import contextlib
import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from skill_studio.app.atomic import write_atomically
from skill_studio.app.folders import config_folder

FORMAT = 1


@dataclass
class Settings:
    folders: list[str] = field(default_factory=list)  # those the user opened
    closed_folders: list[str] = field(default_factory=list)  # agents' own folders that the user closed
    skill: str = ""  # the skill that was showing
    theme: str = "system"  # or "light", "dark"
    fold_frontmatter: bool = True
    layout: dict[str, str] = field(default_factory=dict)  # Qt's geometry and splitter states, in base64


def load_settings() -> Settings:
    """The stored settings. A value of the wrong type gives way to its default."""
    stored, settings = _stored(), Settings()
    for name in (setting.name for setting in fields(Settings)):
        value = stored.get(name)
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if type(value) is type(getattr(settings, name)) and all(isinstance(part, str) for part in parts):
            setattr(settings, name, value)
    return settings


def save_settings(settings: Settings) -> None:
    """Store the settings, keeping keys that another release wrote."""
    content = {"format": FORMAT, **_stored(), **asdict(settings)}
    config_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(config_folder() / "settings.json", json.dumps(content, indent=2).encode())


def _stored() -> dict[str, Any]:
    path = config_folder() / "settings.json"
    try:
        content = json.loads(path.read_bytes())
    except OSError:
        return {}
    except ValueError:
        content = None
    if isinstance(content, dict):
        return content
    # Set aside, not overwritten: it may be a hand edit with one slip in it.
    with contextlib.suppress(OSError):
        path.replace(path.with_name("settings.damaged.json"))
    return {}
