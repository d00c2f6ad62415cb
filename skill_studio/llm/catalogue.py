"""The list of skills as a model is shown it, with the tool that loads one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from skill_studio.hosts.listing import Listing, entry
from skill_studio.hosts.targets import Target, all_targets
from skill_studio.llm.protocols import Tool
from skill_studio.skill.costs import estimate_tokens

LOAD = "load_skill"
# Stands in for the real folders, whose paths would tell the server the user's name.
SHOWN_FOLDER = "skills"
_TOOL_TOKENS = 150


class Catalogue:
    """`listings` are those that can be picked, already cut for the target. `favoured` never loses its description."""

    def __init__(self, listings: Iterable[Listing], target: Target | None = None, favoured: str = "") -> None:
        self.listings = {listing.name: listing for listing in listings}
        self.target = target or all_targets()["spec"]
        self.favoured = favoured

    @cached_property
    def tool(self) -> Tool:
        return Tool(LOAD, "Load a skill's full instructions, by its name.", "name", tuple(sorted(self.listings)))

    @cached_property
    def text(self) -> str:
        rules, entries = self.target.listing, {}
        room = rules["budget"] if rules.get("when_over") == "drops-descriptions" else float("inf")
        for name in sorted(self.listings, key=lambda name: (name != self.favoured, name)):
            listing = self.listings[name]
            shown = Listing(Path(SHOWN_FOLDER, name), name, listing.full_description)
            room -= len(text := entry(shown, self.target)) + 1
            entries[name] = text if room >= 0 else entry(replace(shown, description=""), self.target)
        listed = "\n".join(entries[name] for name in sorted(entries))
        return (
            "You are an assistant with skills: instructions for particular tasks. When the user's request matches a "
            f"skill's description, call {LOAD} with its name before you do anything else.\n\n"
            f"<available_skills>\n{listed}\n</available_skills>"
        )

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.text) + estimate_tokens(", ".join(self.listings)) + _TOOL_TOKENS

    def reworded(self, name: str, description: str) -> "Catalogue":
        listings = self.listings | {name: replace(self.listings[name], description=description)}
        return Catalogue(listings.values(), self.target, self.favoured)
