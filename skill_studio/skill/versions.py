"""Versions as authors write them: 1.2.3, v2, 1.0-beta, 2026.10."""

import re

from skill_studio.skill.fields import version_path
from skill_studio.skill.frontmatter import Frontmatter

_VERSION = re.compile(r"([vV]?)([0-9]{1,9}(?:\.[0-9]{1,9})*)(.*)", re.DOTALL)


def version_in(frontmatter: Frontmatter) -> str:
    node = frontmatter.fields.get(*version_path(frontmatter, top_level=False))
    return node.text.strip() if node and node.is_scalar else ""


def next_versions(version: str) -> list[str]:
    """From the smallest step to the largest."""
    if not (found := _VERSION.fullmatch(version)):
        return ["1.0.0"]
    numbers = [int(number) for number in found[2].split(".")][:3]
    steps = [[*numbers[:at], numbers[at] + 1, *[0] * (len(numbers) - at - 1)] for at in reversed(range(len(numbers)))]
    # What follows 2.0-beta is 2.0 itself.
    return [found[1] + ".".join(map(str, step)) for step in ([numbers] if _is_early(found[3]) else []) + steps][:3]


def compare_versions(first: str, second: str) -> int:
    """Negative if the first is the earlier; 0 if they are level or cannot be compared."""
    if not (one := _VERSION.fullmatch(first)) or not (other := _VERSION.fullmatch(second)):
        return 0
    keys = [
        ([int(number) for number in re.sub(r"(?:\.0+)+$", "", each[2]).split(".")], not _is_early(each[3]))
        for each in (one, other)
    ]
    return (keys[0] > keys[1]) - (keys[0] < keys[1])


def _is_early(suffix: str) -> bool:
    return bool(re.match(r"(?i)[-.]?(?:alpha|beta|rc|dev|pre|[ab]\d)", suffix))
