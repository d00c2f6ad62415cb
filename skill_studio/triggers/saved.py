"""A skill's saved phrases: `[{"query": ..., "should_trigger": ...}]` in evals/triggers.json."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.files import TextFile, read_text_file, save_text_file

USUAL_FILE = "evals/triggers.json"


@dataclass(frozen=True)
class SavedPhrase:
    query: str
    should_trigger: bool


def phrases_file(folder: Path, files: tuple[str, ...]) -> Path:
    """The usual file, or else one of the same shape in the skill's root or in evals/."""
    nearby = [
        file for file in files if file.lower().endswith(".json") and "/" not in file.lower().removeprefix("evals/")
    ]
    if usual := next((file for file in nearby if file.lower() == USUAL_FILE), None):
        return folder / usual
    for file in nearby:
        try:
            if read_phrases(folder / file):
                return folder / file
        except StudioError:
            continue
    return folder / USUAL_FILE


def read_phrases(path: Path) -> tuple[SavedPhrase, ...]:
    return tuple(SavedPhrase(item["query"], item["should_trigger"]) for item in _items(_open(path)))


def keep_phrase(path: Path, query: str, should_trigger: bool | None) -> None:
    """Save a phrase or change its label; None removes it. Keys that other tools wrote stay."""
    file = _open(path)
    items = _items(file)
    same = [item for item in items if item["query"] == query]
    if should_trigger is None:
        items = [item for item in items if item["query"] != query]
    elif not same:
        items.append({"query": query, "should_trigger": should_trigger})
    for item in same:
        item["should_trigger"] = should_trigger
    lines = ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in items)
    save_text_file(file, f"[\n{lines}\n]\n" if items else "[]\n")


def _open(path: Path) -> TextFile:
    return read_text_file(path) if path.exists() else TextFile.of(path, b"")


def _items(file: TextFile) -> list[dict[str, Any]]:
    name = file.path.name
    if file.stored.garbled:
        raise StudioError(_("{name} is not saved as UTF-8.").format(name=name))
    try:
        items = json.loads(file.stored.text) if file.stored.text.strip() else []
    except (ValueError, RecursionError) as error:
        message = _("{name} is not valid JSON at line {line}.")
        raise StudioError(message.format(name=name, line=getattr(error, "lineno", 1))) from None
    if not isinstance(items, list):
        raise StudioError(_("{name} must hold a list of phrases.").format(name=name))
    for number, item in enumerate(items, 1):
        if not (
            isinstance(item, dict)
            and isinstance(item.get("query"), str)
            and isinstance(item.get("should_trigger"), bool)
        ):
            message = _("Phrase {number} in {name} needs a “query” text and a “should_trigger” of true or false.")
            raise StudioError(message.format(number=number, name=name))
    return items
