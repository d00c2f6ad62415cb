"""Loads the labelled phrases, and counts words across the descriptions and phrases."""

import json
import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from skill_studio.triggers.words.rarity import ALL_TEXTS, CHINESE_TEXTS
from skill_studio.triggers.words.tokens import is_chinese, tokenize

OWN_PHRASES = Path(__file__).with_name("own_phrases.txt")
OWN_GROUPS = 7


@dataclass(frozen=True)
class Case:
    phrase: str
    skill: str | None
    """None when no skill should load."""
    should_load: bool


@dataclass(frozen=True)
class Library:
    source: str
    group: str
    """What is left out together when measuring: a repository, or a share of the project's own skills."""
    skills: dict[str, str]
    cases: list[Case]


def author_libraries(folder: Path) -> list[Library]:
    return [
        Library(
            "authors",
            line["repo"],
            {skill["name"]: skill["description"] for skill in line["skills"]},
            [Case(c["query"], skill["name"], c["should_trigger"]) for skill in line["skills"] for c in skill["cases"]],
        )
        for line in _json_lines(folder / "author_sets.jsonl")
    ]


def routing_library(folder: Path, source: str) -> Library:
    """A set that names the right skill, or none, for each phrase."""
    content = json.loads((folder / f"{source}.json").read_bytes())
    cases = [Case(phrase["query"], phrase["skill"], phrase["skill"] is not None) for phrase in content["phrases"]]
    return Library(source, source, {skill["name"]: skill["description"] for skill in content["skills"]}, cases)


def own_libraries(folder: Path) -> list[Library]:
    """The project's short skills: each alone, among ten, and among a thousand public ones."""
    skills, cases = _own_phrases()
    idle = [Case(case.phrase, None, False) for case in cases.pop("none")]
    del skills["none"]
    chance = random.Random(0)
    public = {line["name"]: line["description"] for line in _json_lines(folder / "descriptions.jsonl")}
    crowd = dict(chance.sample(sorted(public.items()), 1000 - len(skills)))
    libraries = []
    for number in range(OWN_GROUPS):
        group, names, chat = f"own-{number}", list(skills)[number::OWN_GROUPS], idle[number::OWN_GROUPS]
        together = [case for name in names for case in cases[name]]
        for name in names:
            strangers = [Case(case.phrase, name, False) for case in together if case.skill != name and case.should_load]
            libraries.append(Library("own-1", group, {name: skills[name]}, cases[name] + strangers + chat))
        ten = names + chance.sample([name for name in skills if name not in names], 10 - len(names))
        libraries.append(Library("own-10", group, {name: skills[name] for name in ten}, together + chat))
        libraries.append(Library("own-1000", group, crowd | skills, together + chat))
    return libraries


def word_counts(folder: Path) -> dict[str, Counter[str]]:
    """For each repository, how many of its descriptions and phrases hold each key."""
    texts: dict[str, set[str]] = defaultdict(set)
    for line in _json_lines(folder / "descriptions.jsonl"):
        texts[line["repo"]].add(line["description"])
    for library in author_libraries(folder):
        texts[library.group].update(library.skills.values(), (case.phrase for case in library.cases))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for repository, own in texts.items():
        for text in own:
            keys = {key for token in tokenize(text) for key, _ in token.keys}
            counts[repository].update([*keys, ALL_TEXTS])
            counts[repository][CHINESE_TEXTS] += any(map(is_chinese, keys))
    return counts


def _own_phrases() -> tuple[dict[str, str], dict[str, list[Case]]]:
    skills: dict[str, str] = {}
    cases: dict[str, list[Case]] = defaultdict(list)
    name = ""
    for line in OWN_PHRASES.read_text(encoding="utf-8").splitlines():
        if line.startswith(("+", "-")):
            cases[name].append(Case(line[2:], name, line[0] == "+"))
        elif line and not line.startswith("#"):
            name, _, description = line.partition(":")
            skills[name] = description.strip()
    return skills, cases


def _json_lines(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]
