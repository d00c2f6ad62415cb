"""Everything about a process that is decided before it starts."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from skill_studio.running.masking import masked


@dataclass(frozen=True)
class Plan:
    command: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str] = field(repr=False)
    seconds: float
    stdin: str | None = ""  # None shares the studio's own
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def shown(self) -> str:
        """The command as it could be typed in a terminal."""
        return " ".join(_quoted(masked(word, self.secrets)) for word in self.command)


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
