"""A skill's saved phrases: `[{"query": ..., "should_trigger": ...}]` in evals/triggers.json."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.library.json_lists import JsonList, read_json_list

USUAL_FILE = "evals/triggers.json"
_MOST_TRIED = 20


@dataclass(frozen=True)
class SavedPhrase:
    query: str
    should_trigger: bool


def phrases_file(skill: Path, files: tuple[str, ...]) -> Path:
    """The usual file, or else one of the same shape in the skill's root or in evals/."""
    nearby = [
        file for file in files if file.lower().endswith(".json") and "/" not in file.lower().removeprefix("evals/")
    ]
    if usual := next((file for file in nearby if file.lower() == USUAL_FILE), None):
        return skill / usual
    for file in (file for file in nearby[:_MOST_TRIED] if (skill / file).is_file()):
        try:
            # By its key and not by parsing, so that a malformed one is reported and not passed over.
            with (skill / file).open("rb") as content:
                start = content.read(4096).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
            if start.startswith(b"[") and b"should_trigger" in start:
                return skill / file
        except OSError:
            continue
    return skill / USUAL_FILE


def read_phrases(path: Path) -> tuple[SavedPhrase, ...]:
    return tuple(SavedPhrase(item["query"], item["should_trigger"]) for item in _read(path).items)


def phrases_from(pasted: str, should_trigger: bool) -> list[SavedPhrase]:
    """A phrase from each line, without the bullet or number of a pasted list."""
    lines = (re.sub(r"^(?:[-*•]\s+|\d{1,3}(?:[.)]\s+|、))", "", line.strip()) for line in pasted.splitlines())
    return [SavedPhrase(line, should_trigger) for line in dict.fromkeys(lines) if line]


def keep_phrases(skill: Path, path: Path, phrases: Iterable[SavedPhrase], replacing: str | None = None) -> None:
    """Add or relabel phrases. `replacing` is taken out, or becomes the first of them. Other tools' keys stay."""
    listed, phrases = _read(path), list(phrases)
    by_query = {item["query"]: item for item in listed.items}
    old = by_query.pop(replacing, None) if replacing is not None else None
    items = listed.items
    if old and phrases and phrases[0].query not in by_query:
        old["query"] = phrases[0].query
        by_query[old["query"]] = old
    elif old:
        items = [item for item in items if item["query"] != replacing]
    for phrase in phrases:
        if phrase.query not in by_query:
            items.append(by_query.setdefault(phrase.query, {"query": phrase.query}))
        by_query[phrase.query]["should_trigger"] = phrase.should_trigger
    listed.save(skill, items)


def _read(path: Path) -> JsonList:
    listed = read_json_list(path)
    for index, item in enumerate(listed.items):
        if not isinstance(item.get("query"), str) or not isinstance(item.get("should_trigger"), bool):
            raise listed.complaint(index, _("A phrase needs a “query” text and a “should_trigger” of true or false."))
    return listed
