"""What a rule is given to look at. Each piece is worked out once, and only if a rule asks for it."""

from bisect import bisect_right
from functools import cached_property
from itertools import islice

from skill_studio.checks.findings import Span
from skill_studio.checks.shelves import Shelves
from skill_studio.hosts.targets import Target
from skill_studio.library.staging import StagedSkill
from skill_studio.skill.commands import Command, commands_in
from skill_studio.skill.markdown import Part, parts_of
from skill_studio.skill.references import Reference, references_in

_MOST_REFERENCES = 5_000


class Subject:
    def __init__(
        self,
        staged: StagedSkill,
        targets: tuple[Target, ...],
        shelves: Shelves | None = None,
        silenced: frozenset[str] = frozenset(),
    ) -> None:
        self.staged = staged
        self.skill = staged.skill
        self.text = self.skill.text
        self.body = self.skill.body
        self.frontmatter = self.skill.frontmatter
        self.fields = self.frontmatter.fields
        self.targets = targets
        self.shelves = shelves
        self.silenced = silenced

    def renewed(self) -> "Subject":
        """The subject after fixes have been staged."""
        return Subject(self.staged, self.targets, self.shelves, self.silenced)

    @property
    def has_fields(self) -> bool:
        return self.frontmatter.closed and not (self.frontmatter.slips and not self.fields.entries)

    @cached_property
    def files(self) -> tuple[str, ...]:
        """Without those of skills that lie inside this one, which are checked in their own right."""
        inner = tuple(file.rpartition("/")[0] + "/" for file in self.inner_skill_files)
        return tuple(file for file in self.staged.files if not file.startswith(inner))

    @cached_property
    def inner_skill_files(self) -> tuple[str, ...]:
        return tuple(file for file in self.staged.files if file.endswith("/SKILL.md"))

    @cached_property
    def references(self) -> list[Reference]:
        return list(islice(references_in(self.body), _MOST_REFERENCES))

    @cached_property
    def commands(self) -> list[Command]:
        return commands_in(self.body, self.references, set(self.staged.files))

    @cached_property
    def lowered(self) -> str:
        return self.text.lower()

    def code_at(self, offset: int) -> Part | None:
        """The code span or block that holds an offset in the body."""
        index = bisect_right(self._code, offset, key=lambda part: part.start) - 1
        return self._code[index] if index >= 0 and offset < self._code[index].end else None

    def in_file(self, start: int, end: int) -> Span:
        """A span of the body as a span of SKILL.md."""
        return self.frontmatter.body_start + start, self.frontmatter.body_start + end

    def span_of(self, *path: str) -> Span:
        """Where a field's value stands, from its key if it starts lower down; or else the opening fence."""
        parent = self.fields.get(*path[:-1])
        if entry := parent.entry(path[-1]) if parent else None:
            node = entry.value if entry.value.end > entry.value.start else entry.key
            same_line = "\n" not in self.text[entry.key.start : node.start]
            return node.start if same_line else entry.key.start, node.end
        return self.frontmatter.opening or 0, max(0, self.frontmatter.start - 1)

    def readers_of(self, key: str) -> list[Target]:
        return [target for target in self.targets if key in target.fields or key in target.also_reads]

    @cached_property
    def _code(self) -> list[Part]:
        return [part for part in parts_of(self.body) if part.kind in ("Code", "CodeBlock")]
