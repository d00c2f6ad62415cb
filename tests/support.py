"""Builders and readers that many tests share."""

import re

import yaml

DESCRIPTION = "Plans when to water house plants. Use when the user asks about watering. Do not use for lawns."
BODY = "\n# Plants\n\nAsk which plants the user has, and answer with a table.\n"


def skill_text(name="plant-care", description=DESCRIPTION, more="", body=BODY):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}"


def write_skill(parent, name="plant-care", text=None, files=None, **parts):
    folder = parent / name
    contents = {"SKILL.md": skill_text(name.rpartition("/")[2], **parts) if text is None else text, **(files or {})}
    for file, content in contents.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read_fields(text):
    """The frontmatter as PyYAML's pure-Python loader, which the product does not use, reads it."""
    return yaml.load(re.match(r"---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", text, re.S | re.M)[1], yaml.SafeLoader)


def outside_the_description(text):
    """The text before and after the description's lines, found without the product's parser."""
    match = re.search(r"^description:.*(?:\n+[ \t]+\S.*)*", text, re.M)
    return text[: match.start()], text[match.end() :]
