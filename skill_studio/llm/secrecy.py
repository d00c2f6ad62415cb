"""What is taken out of a file or an output before a model is sent it."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from skill_studio.app.private import is_private
from skill_studio.library.discovery import files_of
from skill_studio.llm.shelf import Held, Shelf
from skill_studio.running.environment import looks_secret
from skill_studio.running.masking import MASK, masked
from skill_studio.running.needs import source_of
from skill_studio.running.setups import granted_values
from skill_studio.skill.keys_in_text import pasted_keys

_SETTING = re.compile(
    r"""^[ \t]*(?:export[ \t]+)?["']?([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"(.*?)"|'(.*?)'|(.*?)(?:[ \t]#.*)?$)""",
    re.MULTILINE,
)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*(?:-----END [A-Z ]*-----)?")


class Secrecy:
    """It knows the secrets at the top of every skill on the shelf, and all of those of a skill that has been used."""

    def __init__(self, shelf: Shelf, model_key: str) -> None:
        self._shelf = shelf
        self._secrets = {model_key}
        self._known: set[Held] = set()
        for held in shelf.held.values():
            with contextlib.suppress(OSError):
                self._secrets.update(_secrets_in(held.owner, os.listdir(held.owner)))

    def fit_to_send(self, text: str) -> str:
        for held in self._shelf.used - self._known:
            self._secrets.update(granted_values(held.owner).secrets, _secrets_in(held.owner, files_of(held.owner)))
            self._known.add(held)
        text = _PRIVATE_KEY.sub(MASK, masked(text, self._secrets))
        for start, end in reversed(list(pasted_keys(text))):
            text = text[:start] + MASK + text[end:]
        for held in self._known:
            text = text.replace(str(held.folder.resolve()), held.shown_folder).replace(
                str(held.folder), held.shown_folder
            )
        return text.replace(str(Path.home()), "~") if len(Path.home().parts) > 1 else text


def _secrets_in(skill: Path, files: Iterable[str]) -> Iterator[str]:
    """A script may read a .env for itself, and print from it."""
    for file in filter(is_private, files):
        for name, *spellings in _SETTING.findall(source_of(skill / file)):
            if looks_secret(name, value := "".join(spellings).strip()):
                yield value
