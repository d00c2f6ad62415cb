"""Text with terminal colour codes, as plain pieces that each have a colour."""

import re

_CODE = re.compile(r"\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][AB0])")
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]{0,40}|\][^\x07\x1b]{0,400}|[()])?\Z")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
# The theme's nearest colours, which stay readable on its background.
_COLOURS = ("muted", "error", "good", "warning", "heading", "code", "link", "text")


class TerminalText:
    def __init__(self) -> None:
        self._held = ""
        self._colour = ""
        self._bold = False

    def feed(self, piece: str) -> list[tuple[str, str, bool]]:
        """Each stretch with its colour ("" for none) and whether it is bold. A code may straddle two pieces."""
        text = self._held + piece
        unfinished = _UNFINISHED.search(text, max(0, len(text) - 420))
        text, self._held = (text[: unfinished.start()], unfinished[0]) if unfinished else (text, "")
        stretches, position = [], 0
        for code in _CODE.finditer(text):
            stretches.append((text[position : code.start()], self._colour, self._bold))
            position = code.end()
            if code[2] == "m":
                self._restyle([int(number[:3]) if number.isdigit() else 0 for number in re.split("[;:]", code[1])])
        stretches.append((text[position:], self._colour, self._bold))
        return [(_CONTROL.sub("", stretch), colour, bold) for stretch, colour, bold in stretches if stretch]

    def _restyle(self, numbers: list[int]) -> None:
        while numbers:
            number = numbers.pop(0)
            if number in (0, 1, 22):
                self._bold = number == 1
            if number in (0, 39):
                self._colour = ""
            elif number // 10 in (3, 9) and number % 10 < 8:
                self._colour = _COLOURS[number % 10]
            elif number in (38, 48):
                length = 2 if numbers[:1] == [5] else 4
                details, numbers = numbers[:length], numbers[length:]
                if number == 38 and len(details) == length:
                    self._colour = _nearest(details[1:])


def _nearest(colour: list[int]) -> str:
    """For a number of the 256-colour table, or red, green and blue."""
    if len(colour) == 1:
        index = colour[0]
        if index < 16 or index > 231:
            return _COLOURS[index % 8] if index < 16 else "muted"
        colour = [(index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6]
    return _COLOURS[sum(1 << bit for bit, level in enumerate(colour) if level * 2 > max(colour))]


def without_codes(text: str) -> str:
    return _CODE.sub("", text)
