"""The encodings that a file which is not UTF-8 may be in. Guessing is unsafe, so the user picks from previews."""

import contextlib

from skill_studio.app.i18n import N_, _

_ENCODINGS = {
    "gb18030": N_("Simplified Chinese (GBK)"),
    "cp950": N_("Traditional Chinese (Big5)"),
    "cp1252": N_("Western European (Windows)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "cp949": N_("Korean"),
    "cp1251": N_("Cyrillic (Windows)"),
    "cp1250": N_("Central European (Windows)"),
    "mac-roman": N_("Western European (Mac)"),
    "utf-16-le": N_("UTF-16, little-endian"),
    "utf-16-be": N_("UTF-16, big-endian"),
}


def readings_of(data: bytes) -> list[tuple[str, str, str]]:
    """Each encoding that can read the bytes: its name, its label and the text."""
    readings = []
    for encoding, label in _ENCODINGS.items():
        with contextlib.suppress(UnicodeDecodeError):
            if encoding.startswith("utf-16") == (b"\0" in data):
                readings.append((encoding, _(label), data.decode(encoding)))
    return readings
