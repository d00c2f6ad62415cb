import pytest

from skill_studio.triggers.words.phrase import read_phrase
from skill_studio.triggers.words.rarity import shipped_rarity


def read(text):
    return read_phrase(text, shipped_rarity())


@pytest.mark.parametrize(
    "text",
    [
        "What is TOML?",
        "what's a mutex in Rust",
        "Can you explain closures?",
        "how does DNS work",
        "什么是闭包",
        "闭包是啥",
    ],
)
def test_concept_questions(text):
    assert read(text).asks_about_concept


@pytest.mark.parametrize(
    "text",
    [
        "What's the tide in Brest?",
        "what is wrong with app.toml",
        "Explain my error",
        "what is Sony's margin",
        "解释这段代码",
    ],
)
def test_questions_about_a_particular_case(text):
    assert not read(text).asks_about_concept


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("Good morning! Tram routes, please", "tram routes"),
        ("tram routes, I don't need ferries", "tram routes"),
        ("电车路线，不要轮渡", "电车路线"),
        ("Proofread this: the tram was late", "proofread"),
        ("open https://www.example.com/blog/tides", "open url example"),
        ("Summarising", "summarized"),
    ],
)
def test_keeps_only_what_is_asked_for(text, same_as):
    assert read(text).keys == read(same_as).keys


def test_material_counts_after_a_vague_instruction():
    assert "docker" in read("Fix this: docker exits").keys


def test_short_language_names_stay_apart():
    assert len({read(name).keys for name in ("C", "C++", "C#", "R", "I")}) == 5
