"""Bytes on disk to editable text and back, with nothing lost on the way."""

import codecs
import re
from collections import Counter
from dataclasses import dataclass

# Longest first: the UTF-32 mark begins with the UTF-16 one.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Qt's text document turns each of these into a paragraph break, so each is remembered as a line end.
_OTHER_BREAKS = "\r\u2029\ufdd0\ufdd1"
_LINE_END = re.compile(f"\r\n|[\n{_OTHER_BREAKS}]")


@dataclass(frozen=True)
class StoredText:
    """A file's text with every line ending in LF, and what it takes to write it back as it was."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""
    line_ends: tuple[str, ...] = ()  # one for each line break; empty when all are LF
    garbled: bool = False  # the bytes are not valid in the encoding, so `text` must never be written

    @property
    def usual_line_end(self) -> str:
        counts = Counter(end for end in self.line_ends if end in ("\n", "\r\n", "\r"))
        return counts.most_common(1)[0][0] if counts else "\n"


def decode(data: bytes) -> StoredText:
    bom, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    content = data[len(bom) :]
    text = content.decode(encoding, errors="replace")
    garbled = "\ufffd" in text and text.encode(encoding) != content
    if not any(character in text for character in _OTHER_BREAKS):
        return StoredText(text, encoding, bom, (), garbled)
    return StoredText(_LINE_END.sub("\n", text), encoding, bom, tuple(_LINE_END.findall(text)), garbled)


def encode(stored: StoredText, text: str) -> bytes:
    """The bytes for an edited `stored.text`. Every line that survived keeps its own line end."""
    usual = stored.usual_line_end
    if set(stored.line_ends) <= {usual}:
        return stored.bom + text.replace("\n", usual).encode(stored.encoding)
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    for old, new in _matching_lines(stored.text.split("\n")[:-1], lines):
        ends[new] = stored.line_ends[old]
    for number in range(1, len(lines)):
        # A lone CR and the LF of an empty line after it would fuse into one break.
        if ends[number - 1] == "\r" and not lines[number] and ends[number] == "\n":
            ends[number] = "\r\n"
    joined = "".join(line + end for line, end in zip(lines, ends, strict=True))
    return stored.bom + (joined + last).encode(stored.encoding)


def _matching_lines(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Pairs of line numbers that are the same line, changed or not."""
    from difflib import SequenceMatcher

    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[-1 - n] != new[-1 - n]), shorter - head)
    pairs = [(n, n) for n in range(head)] + [(len(old) - 1 - n, len(new) - 1 - n) for n in range(tail)]
    middle = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
    for _operation, old_start, old_end, new_start, new_end in middle.get_opcodes():
        pairs += zip(range(head + old_start, head + old_end), range(head + new_start, head + new_end), strict=False)
    return pairs
