"""A skill as an immutable value: parsed once from its text, then shown by every view."""

from dataclasses import dataclass
from pathlib import Path

from skill_studio.skill.frontmatter import Frontmatter
from skill_studio.skill.stored_text import StoredText


@dataclass(frozen=True)
class Skill:
    folder: Path
    file_name: str  # SKILL.md as it is spelt on disk
    stored: StoredText
    frontmatter: Frontmatter
    unreadable: str = ""  # why there is no text

    @property
    def text(self) -> str:
        return self.stored.text

    @property
    def body(self) -> str:
        return self.text[self.frontmatter.body_start :]

    @property
    def name(self) -> str:
        """The name in the file, or else the folder's, which is what most agents fall back on."""
        return self.frontmatter.text("name").strip() or self.folder.name

    @property
    def description(self) -> str:
        return self.frontmatter.text("description").strip()
