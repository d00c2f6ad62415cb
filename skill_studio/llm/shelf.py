"""The skills within a rehearsing model's reach, and what of them it may read."""

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.substitution import substituted
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import Content, LeftOut, is_text, own_files
from skill_studio.library.discovery import files_of, skill_at
from skill_studio.library.files import read_skill, real_path
from skill_studio.llm.catalogue import SHOWN_FOLDER
from skill_studio.skill.model import Skill
from skill_studio.skill.stored_text import decode
from skill_studio.triggers.saved import phrases_file

_MOST_LISTED = 50


@dataclass(frozen=True)
class Held:
    name: str
    folder: Path
    owner: Path  # whose set-up applies: for an earlier version in a temporary folder, the skill itself

    @property
    def shown_folder(self) -> str:
        return f"{SHOWN_FOLDER}/{self.name}"

    def contents(self) -> dict[str, Content]:
        """Its tests hold the expected answers, so they are out of reach too."""
        files = files_of(self.folder)
        tests = [real_path(path) for path in (self.folder / "evals", phrases_file(self.folder, files))]
        names = (
            name
            for name in files
            if not name.lower().startswith("evals/")
            and (real := real_path(self.folder / name)).name.lower() != "test_cases.json"
            and not any(map(real.is_relative_to, tests))
        )
        return dict(own_files(self.folder, names, LeftOut()))


class Shelf:
    def __init__(self, held: Iterable[Held], target: Target, unsaved: Mapping[Path, str]) -> None:
        self.held = {each.name: each for each in held}
        self.current: Held | None = None  # the one loaded last, which relative paths are in
        self.used: set[Held] = set()
        self._target = target
        self._unsaved = unsaved

    def skill_of(self, held: Held) -> Skill:
        return read_skill(skill_at(held.folder), self._unsaved)

    def load(self, name: str) -> str:
        if name not in self.held:
            raise StudioError(_("There is no skill called {name}.").format(name=name))
        held = self.current = self.held[name]
        self.used.add(held)
        skill = replace(self.skill_of(held), folder=Path(held.shown_folder))
        body = "".join(text for text, _is_filled in substituted(skill, self._target, "", []))
        files = ", ".join([file for file in held.contents() if file != skill.file_name][:_MOST_LISTED])
        return f"Skill folder: {held.shown_folder}\nFiles: {files or 'none'}\n\n{body}"

    def locate(self, path: str) -> tuple[Held, str, Content] | None:
        """Only a name from a skill's own list of files is ever opened."""
        path = posixpath.normpath(path.replace("\\", "/"))
        whole = posixpath.normpath(f"{self.current.shown_folder}/{path}") if self.current else path
        for spelling in (whole, path):
            for held in (each for each in self.held.values() if spelling.startswith(f"{each.shown_folder}/")):
                file = spelling.removeprefix(f"{held.shown_folder}/")
                if content := held.contents().get(file):
                    self.used.add(held)
                    return held, file, content
        return None

    def read(self, path: str) -> str:
        if not (found := self.locate(path)):
            raise StudioError(_("{path} is not a file of a skill that may be read.").format(path=path))
        held, file, content = found
        if (text := self._unsaved.get(real_path(held.folder / file))) is not None:
            return text
        if content.size > limits.TEXT_FILE_BYTES or not is_text(data := content.read()):
            raise StudioError(_("{name} is not a text file.").format(name=file))
        return decode(data).text
