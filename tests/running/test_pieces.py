import keyring
import pytest
from hypothesis import given
from hypothesis import strategies as st
from keyring.backend import KeyringBackend

from skill_studio.app.folders import config_folder
from skill_studio.running import setups
from skill_studio.running.masking import MASK, Masker
from skill_studio.running.templates import join_arguments, split_arguments, templates_of
from skill_studio.running.terminal_text import TerminalText
from tests.support import write_skill


@pytest.mark.parametrize(
    ("shown", "labels", "filled"),
    [
        ('--city "<place>"', ["place"], ["--city", "A"]),
        ("--city <city name> --days 3 > out.txt", ["city name"], ["--city", "A", "--days", "3"]),
        ('--plant "植物名"  # 说明', ["--plant"], ["--plant", "A"]),
        ("--out=<name>.pdf [--force] URL | jq .", ["name", "URL"], ["--out=A.pdf", "B"]),
        ('list "$ARGUMENTS" {{ user }}', ["ARGUMENTS", "user"], ["list", "A", "B"]),
        ('--a "Paris" \\\n   --b <x> --c <x>', ["--a", "x"], ["--a", "A", "--b", "B", "--c", "B"]),
        ("--json '{\"a\": 1}'", ["--json"], ["--json", "A"]),
    ],
)
def test_a_commands_placeholders_become_blanks(library, shown, labels, filled):
    (template, _bare) = templates_of(library, ["scripts/a.py"], f"```bash\npython3 scripts/a.py {shown}\n```\n")
    assert ([blank.label for blank in template.blanks], template.filled("AB")) == (labels, filled)


@given(st.lists(st.text()))
def test_any_arguments_survive_being_shown_in_a_box(arguments):
    assert split_arguments(join_arguments(arguments)) == arguments


@given(
    st.lists(st.sampled_from(["abab", "ab", "a", "b", "x", "abcab", "\n"])).map("".join),
    st.lists(st.integers(1, 5), min_size=1),
)
def test_a_secret_is_masked_however_the_output_is_split(text, sizes):
    masker, out, rest = Masker(["abcab", "abab"]), "", text
    while rest:
        size = sizes[len(rest) % len(sizes)]
        out, rest = out + masker.feed(rest[:size]), rest[size:]
    out += masker.feed("", final=True)
    assert "abcab" not in out
    assert "abab" not in out
    assert MASK in out or out == text


@given(st.integers(0, 45))
def test_colour_codes_are_read_wherever_the_output_is_split(cut):
    text, terminal = "a\x1b[1;31mb\x1b[0m\x1b[2Kc\x1b[38;5;46md\x1b]0;title\x07", TerminalText()
    pieces = terminal.feed(text[:cut]) + terminal.feed(text[cut:])
    assert pieces == [("a", "", False), ("b", "error", True), ("c", "", False), ("d", "good", False)]


class Vault(KeyringBackend):
    priority = 0.1

    def __init__(self):
        self.values = {}

    def get_password(self, service, username):
        return self.values.get(username)

    def set_password(self, service, username, password):
        self.values[username] = password

    def delete_password(self, service, username):
        del self.values[username]


@pytest.fixture
def vault():
    before = keyring.get_keyring()
    keyring.set_keyring(Vault())
    yield keyring.get_keyring().values
    keyring.set_keyring(before)


def test_a_granted_value_lives_in_the_keyring_for_one_skill_until_it_is_revoked(library, vault):
    skill, other = write_skill(library, "a"), write_skill(library, "b")
    assert setups.apply_choices(skill, "", {"KEY": ("hunter2", True)})
    assert (list(vault.values()), "hunter2" in (config_folder() / "running.json").read_text()) == (["hunter2"], False)
    assert (setups.granted_values(skill).secrets, setups.granted_values(other).values) == (("hunter2",), {})
    setups.end_grants(skill)
    assert (vault, setups.granted_values(skill).values) == ({}, {})


def test_a_folder_put_in_a_skills_place_does_not_inherit_its_grants(library, vault):
    skill = write_skill(library, "a")
    setups.apply_choices(skill, "", {"KEY": ("hunter2", True)})
    newcomer = write_skill(library, "new")
    skill.rename(library / "old")
    newcomer.rename(skill)
    assert setups.granted_values(skill).values == {}
