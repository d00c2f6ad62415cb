"""What the window remembers between launches."""

from dataclasses import asdict, dataclass, field, fields

from skill_studio.app.folders import config_folder
from skill_studio.app.json_store import read_store, update_store

FORMAT = 1


@dataclass
class Settings:
    folders: list[str] = field(default_factory=list)  # those the user opened
    closed_folders: list[str] = field(default_factory=list)  # agents' own folders that the user closed
    skill: str = ""  # the skill that was showing
    theme: str = "system"  # or "light", "dark"
    language: str = "system"  # or a key of LANGUAGES
    mode: str = ""  # "simple" or "full", once the choice has been offered
    questions: bool = False  # in full mode, the description is edited as three questions
    fold_frontmatter: bool = True
    layout: dict[str, str] = field(default_factory=dict)  # Qt's geometry and splitter states, in base64


def load_settings() -> Settings:
    """The stored settings. A value of the wrong type gives way to its default."""
    stored, settings = read_store(config_folder() / "settings.json"), Settings()
    for name in (setting.name for setting in fields(Settings)):
        value = stored.get(name)
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if type(value) is type(getattr(settings, name)) and all(isinstance(part, str) for part in parts):
            setattr(settings, name, value)
    return settings


def save_settings(settings: Settings) -> None:
    update_store(config_folder() / "settings.json", FORMAT, asdict(settings))
