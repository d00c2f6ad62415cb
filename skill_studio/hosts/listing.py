"""A skill's entry in the list that an agent shows its model, and that list's budget."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from skill_studio.app.i18n import N_, _
from skill_studio.hosts.targets import Target
from skill_studio.skill.fields import is_true
from skill_studio.skill.frontmatter import Frontmatter
from skill_studio.skill.model import Skill
from skill_studio.skill.names import SKILL_FILE

_XML = "<skill>\n  <name>{name}</name>\n  <description>{description}</description>\n  <{tag}>{file}</{tag}>\n</skill>"
_LAYOUTS = {
    "dashes": "- {name}: {description}",
    "dashes-with-file": "- {name}: {description} (file: {file})",
    "xml": _XML.replace("{tag}", "location"),
    "xml-with-file": _XML.replace("{tag}", "file"),
}
_WHEN_OVER = {
    "drops-descriptions": N_("some skills are listed by name alone"),
    "shrinks": N_("every description is shortened"),
    "first-line": N_("only the first line of each description is kept"),
}


@dataclass(frozen=True)
class Listing:
    """What an agent may be shown of one skill."""

    folder: Path
    name: str
    description: str
    when_to_use: str = ""
    manual_only: bool = False
    priority: float = 0

    @classmethod
    def of(cls, skill: Skill) -> "Listing":
        fields = skill.frontmatter
        when_to_use = (fields.text("when_to_use") or fields.text("whenToUse")).strip()
        manual_only = is_true(fields.text("disable-model-invocation"))
        return cls(skill.folder, skill.name, skill.description, when_to_use, manual_only, priority_in(fields))

    @property
    def full_description(self) -> str:
        return f"{self.description} {self.when_to_use}".strip()

    def is_hidden_by(self, target: Target) -> bool:
        return self.manual_only and "disable-model-invocation" in target.fields


def priority_in(frontmatter: Frontmatter) -> float:
    text = frontmatter.text("priority").strip()
    return float(text) if re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]+)?", text) else 0


@dataclass(frozen=True)
class Budget:
    target: str  # its title
    used: int
    limit: int
    consequence: str
    room_each: int | None  # how much of each description is left, where they all shrink

    @property
    def is_over(self) -> bool:
        return self.used > self.limit


def shown_description(listing: Listing, target: Target, budget: Budget | None = None) -> str:
    rules, text = target.listing, listing.description
    over = rules.get("when_over") if budget and budget.is_over else None
    if over == "first-line":
        text = text.partition("\n")[0]
    elif rules.get("when_to_use") and listing.when_to_use:
        text = f"{text} - {listing.when_to_use}"
    if rules.get("strips_tags"):
        text = re.sub(r"<[^<>]+>", "", text)
    if rules.get("layout") == "dashes-with-file":
        text = " ".join(text.split())
    text = text[: rules.get("cut")]
    return text[: budget.room_each] if budget and over == "shrinks" else text


def entry(listing: Listing, target: Target, budget: Budget | None = None) -> str:
    """Where an agent's layout is not published, this is the one that the spec suggests."""
    description = shown_description(listing, target, budget)
    if target.listing.get("escapes"):
        description = html.escape(description, quote=False)
    layout = _LAYOUTS[target.listing.get("layout", "xml")]
    return layout.format(name=listing.name, description=description, file=listing.folder / SKILL_FILE)


def budget_of(listings: list[Listing], target: Target) -> Budget | None:
    if not (limit := target.listing.get("budget")):
        return None
    sizes = [_size(listing, target) for listing in listings if not listing.is_hidden_by(target)]
    used, when_over = sum(whole for whole, _description in sizes), target.listing["when_over"]
    room_each = None
    if used > limit and when_over == "shrinks":
        # Short descriptions leave their share to the longer ones.
        lengths = sorted(description for _whole, description in sizes)
        room = limit - (used - sum(lengths))
        for index, length in enumerate(lengths):
            room_each = max(0, room // (len(lengths) - index))
            if length > room_each:
                break
            room -= length
    return Budget(target.title, used, limit, _(_WHEN_OVER[when_over]), room_each)


@lru_cache(maxsize=50_000)
def _size(listing: Listing, target: Target) -> tuple[int, int]:
    return len(entry(listing, target)) + 1, len(shown_description(listing, target))
