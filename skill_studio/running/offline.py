"""What the samples need in order to run on a machine with no network."""

import re
from collections.abc import Iterator
from pathlib import Path

from skill_studio.library.discovery import files_of
from skill_studio.running.interpreters import is_script
from skill_studio.running.needs import source_of

_REACHES_OUT = re.compile(
    r"^\s*(?:import|from) (?:requests|httpx|aiohttp|urllib\.request|http\.client)\b", re.MULTILINE
)


def scripts_of(skill: Path) -> Iterator[str]:
    return (file for file in files_of(skill) if is_script(skill, file))


def needs_the_network(skill: Path) -> bool:
    return any(_REACHES_OUT.search(source_of(skill / script)) for script in scripts_of(skill))
