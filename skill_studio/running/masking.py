"""Keeping secret values out of a stream of output."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

MASK = "••••••"
_SHORTEST_SECRET = 4


class Masker:
    """A secret may be split across two pieces, so an ending that could be its start is held back."""

    def __init__(self, secrets: Iterable[str]) -> None:
        # Also as it would stand in an address or in JSON that the script prints.
        spellings = {
            spelling
            for secret in secrets
            if len(secret) >= _SHORTEST_SECRET
            for spelling in (
                secret,
                quote(secret, errors="replace"),
                quote_plus(secret, errors="replace"),
                json.dumps(secret)[1:-1],
            )
        }
        self._secrets = sorted(spellings, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, self._secrets)))
        self._held = ""

    def feed(self, piece: str, final: bool = False) -> str:
        if not self._secrets:
            return piece
        text = self._held + piece
        cut = len(text) if final else self._start_of_possible_secret(text)
        self._held = text[cut:]
        return self._pattern.sub(MASK, text[:cut])

    def _start_of_possible_secret(self, text: str) -> int:
        starts = range(max(0, len(text) - len(self._secrets[0]) + 1), len(text))
        cut = next((at for at in starts if any(secret.startswith(text[at:]) for secret in self._secrets)), len(text))
        # Cutting inside a whole secret would leave neither half to be recognised.
        return next((found.start() for found in self._pattern.finditer(text) if found.start() < cut < found.end()), cut)


def masked(text: str, secrets: Iterable[str]) -> str:
    return Masker(secrets).feed(text, final=True)
