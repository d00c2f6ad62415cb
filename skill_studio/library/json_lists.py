"""Files that hold a JSON list of objects, as saved phrases and regression cases do."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.files import TextFile, read_text_file
from skill_studio.library.saving import save_in_skill
from skill_studio.skill.edits import line_number

Item = dict[str, Any]
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


@dataclass(frozen=True)
class JsonList:
    file: TextFile
    items: list[Item]

    def complaint(self, index: int, problem: str) -> StudioError:
        """An error about one item, with its line."""
        text, decoder = self.file.stored.text, json.JSONDecoder()
        end = start = text.index("[") + 1
        for _item in range(index + 1):
            start = gap.end() if (gap := _BETWEEN_ITEMS.match(text, end)) else end
            end = decoder.raw_decode(text, start)[1]
        return _at_line(self.file.path, line_number(text, start), problem)

    def save(self, skill: Path, items: list[Item]) -> None:
        """In the file's own manner: an item on each line, or indented by as much as it was."""
        spread = re.match(r"\s*\[\n([ \t]+)\{\n", self.file.stored.text)
        text = json.dumps(items, ensure_ascii=False, indent=spread[1]) if spread else item_lines(items)
        save_in_skill(skill, self.file.path.relative_to(skill).as_posix(), self.file, text + "\n")


def item_lines(items: list[Item]) -> str:
    lines = ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in items)
    return f"[\n{lines}\n]" if items else "[]"


def read_json(path: Path) -> tuple[TextFile, Any]:
    """A file that is absent or empty is an empty list. One that is malformed is refused, and so never overwritten."""
    file = read_text_file(path) if path.exists() else TextFile.of(path, b"")
    if file.stored.garbled:
        raise StudioError(_("{name} is not saved as UTF-8.").format(name=path.name))
    try:
        return file, json.loads(file.stored.text) if file.stored.text.strip() else []
    except (ValueError, RecursionError) as error:
        problem = _(
            'This is not valid JSON. Look for a missing or extra comma, or quotation marks that are not plain ".'
        )
        raise _at_line(path, getattr(error, "lineno", 1), problem) from None


def read_json_list(path: Path) -> JsonList:
    file, items = read_json(path)
    if not isinstance(items, list):
        raise _at_line(path, 1, _("The file must hold a list, in square brackets."))
    listed = JsonList(file, items)
    for index, item in enumerate(items):
        if not isinstance(item, dict):
            raise listed.complaint(index, _("Each item must be an object, in curly brackets."))
    return listed


def _at_line(path: Path, line: int, problem: str) -> StudioError:
    return StudioError(_("{name}, line {line}: {problem}").format(name=path.name, line=line, problem=problem))
