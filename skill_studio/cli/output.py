"""Printing text that came from users' files."""

import json
import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a skill cannot drive the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def complain(message: str) -> None:
    print(f"skill-studio: {printable(message)}", file=sys.stderr)


def print_json(content: object) -> None:
    print(json.dumps(content, ensure_ascii=False))
