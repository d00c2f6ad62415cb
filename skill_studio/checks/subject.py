"""What a rule is given to look at."""

from dataclasses import dataclass
from functools import cached_property

from skill_studio.hosts.targets import Target
from skill_studio.library.discovery import files_of
from skill_studio.skill.model import Skill


@dataclass
class Subject:
    skill: Skill
    targets: tuple[Target, ...]

    @cached_property
    def files(self) -> tuple[str, ...]:
        return files_of(self.skill.folder)

    def span_of(self, key: str) -> tuple[int, int]:
        """Where a field's value stands, or its key if it is empty, or else the opening fence."""
        frontmatter = self.skill.frontmatter
        if entry := frontmatter.fields.entry(key):
            node = entry.value if entry.value.end > entry.value.start else entry.key
            same_line = "\n" not in self.skill.text[entry.key.start : node.start]
            return node.start if same_line else entry.key.start, node.end
        return frontmatter.opening or 0, max(0, frontmatter.start - 1)
