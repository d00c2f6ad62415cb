import random

import pytest

from skill_studio.skill import keys_in_text
from skill_studio.skill.keys_in_text import pasted_keys

HEADING = "-----BEGIN RSA " + "PRIVATE KEY-----"
BODY = "Qm7tZk2Lw9" * 6


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", "\r\n \r\n\r\n  ", "\\n", " "])
def test_a_private_key_is_found_however_far_its_heading_stands(gap):
    before = "First.\nSecond.\n"
    assert list(pasted_keys(f"{before}{HEADING}{gap}{BODY}\n")) == [(len(before), len(before + HEADING))]


def test_skipping_lines_finds_what_reading_them_all_does(monkeypatch):
    pieces = [HEADING, BODY, "ghp_" + BODY[:36], "token = ", "words 中文", "\n", "\n", "\r\n", " ", "\\n"]
    chance = random.Random(1)
    texts = ["".join(chance.choices(pieces, k=14)) for _ in range(2000)]
    found = [list(pasted_keys(text)) for text in texts]
    monkeypatch.setattr(keys_in_text, "_stretches", lambda text: [(0, len(text))])
    assert any(found)
    assert found == [list(pasted_keys(text)) for text in texts]
