"""Recognising secret keys that were pasted into text."""

import re
import string
from collections.abc import Iterator

_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:sk-[\w-]{24,}|[sr]k_live_\w{20,}|gh[pousr]_\w{36,}|github_pat_\w{40,}|glpat-[\w-]{20,}"
    r"|(?:AKIA|LTAI)[A-Za-z0-9]{16,}|AIza[\w-]{35}|xox[abprs]-[\w-]{20,}|hf_[A-Za-z]{34,}|tvly-[\w-]{24,})"
    r"|(?i:api_?key|secret(?:_?key)?|(?<![a-z])token|(?:access|api|auth)token)[\"']? ?[=:,] ?[\"']?"
    r"(?P<assigned>[A-Za-z0-9]{32,})(?![\w(.+/=-])"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----(?=(?:\s|\\n)+[A-Za-z0-9+/]{40})",
    re.ASCII,
)
_STAND_IN = re.compile(r"(?i)example|your|xxxx|placeholder|dummy|fake|redacted|replace|here|12345678|abcdefgh|(.)\1{5}")
# Every key above has twenty such characters in a row with a digit among them, and little else does.
_CLASSES = bytes(ord("a") if chr(byte).isalnum() and byte < 128 else ord(" ") for byte in range(256))
_LONG_RUN = b"a" * 20


def may_hold_key(data: bytes) -> bool:
    """A quick test that spares most files the pattern."""
    classes = data.translate(_CLASSES)
    at = classes.find(_LONG_RUN)
    while at >= 0:
        end = classes.find(b" ", at) % (len(data) + 1)
        if not data[at:end].isalpha() or data[max(0, at - 3) : at] in (b"hf_", b"sk-"):
            return True
        at = classes.find(_LONG_RUN, end)
    return False


def pasted_keys(text: str) -> Iterator[tuple[int, int]]:
    for found in (found for start, end in _stretches(text) for found in _KEY.finditer(text, start, end)):
        key = found["assigned"] or found[0]
        # Words joined by hyphens are a name, not a key.
        is_random = re.search(r"[A-Za-z0-9]{16}", key) and len(set(key)) >= 10 and not key.isalpha()
        if key.startswith("-----") or (is_random and not _STAND_IN.search(key)):
            yield found.span()


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """The pattern is slow, so it is tried only on the lines around a long run of letters and digits."""
    classes, start, end = text.encode("ascii", errors="replace").translate(_CLASSES), 0, 0
    at = classes.find(b"a" * 16)
    while at >= 0:
        # From the last line before it that holds more than line breaks: a private key's heading stands there.
        before = text[end : max(end, text.rfind("\n", end, at))].rstrip(string.whitespace + r"\n")
        opening = end + before.rfind("\n")
        if opening > end:
            yield start, end
            start = opening
        end = text.find("\n", at) % (len(text) + 1)
        at = classes.find(b"a" * 16, end)
    yield start, end
