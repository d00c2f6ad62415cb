"""What is taken out of a file or an output before a model is sent it."""

import re
from collections.abc import Iterator
from pathlib import Path

from skill_studio.app.private import is_private
from skill_studio.library.discovery import files_of
from skill_studio.llm.shelf import Held
from skill_studio.running.environment import looks_secret
from skill_studio.running.masking import MASK, masked
from skill_studio.running.needs import source_of
from skill_studio.running.setups import granted_values
from skill_studio.skill.keys_in_text import pasted_keys

_SETTING = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?["']?([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"(.*?)"|'(.*?)'|([^\s#]+))""", re.MULTILINE
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*-----)?")


def fit_to_send(text: str, held: Held | None, model_key: str) -> str:
    secrets = [model_key, *((*granted_values(held.owner).secrets, *_in_private_files(held.owner)) if held else ())]
    text = _PRIVATE_KEY.sub(MASK, masked(text, secrets))
    for start, end in reversed(list(pasted_keys(text))):
        text = text[:start] + MASK + text[end:]
    for folder in (held.folder.resolve(), held.folder) if held else ():
        text = text.replace(str(folder), held.shown_folder if held else "")
    return text.replace(str(Path.home()), "~") if len(Path.home().parts) > 1 else text


def _in_private_files(skill: Path) -> Iterator[str]:
    """A script may read a .env for itself, and print from it."""
    for file in filter(is_private, files_of(skill)):
        for name, *spellings in _SETTING.findall(source_of(skill / file)):
            if looks_secret(name, value := "".join(spellings)):
                yield value
