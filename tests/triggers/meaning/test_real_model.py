import pytest

from skill_studio.app.i18n import _, speak
from skill_studio.library.demo import demo_home, stock_demo
from skill_studio.library.discovery import scan
from skill_studio.library.files import read_skill
from skill_studio.triggers.estimator import Estimator

SKILLS = {
    "tide-times": "Look up the tides at a harbour. Do not use for historical tides.",
    "photo-shrink": "Compress and resize images. For videos, see video-tools.",
    "toml-lint": "Validate and repair TOML files. Not when the user only wants a concept explained.",
    "bus-arrivals": "查询公交到站时间。不要用于校车和轮渡。",
    "dentist": "Dental advice",
    "pizza": "Order pizza.",
    "laundry": "洗衣建议",
    "birds": "Identify birds.",
    "proofreader": "Proofread a text for spelling and grammar.",
    "guitar": "Shows guitar chords and how to finger them. Use when the user is learning a song or tuning up.",
}


@pytest.fixture(scope="module")
def libraries(real_encoder):
    def build(skills):
        estimator = Estimator(real_encoder)
        for name, description in skills.items():
            estimator.put(name, description)
        return estimator

    strangers = {f"widget{number}": f"Create and check files for gadget{number}." for number in range(990)}
    shared = [build(SKILLS), build(strangers | SKILLS)]
    return lambda name: [build({name: SKILLS[name]}), *shared]


def chosen(estimator, phrase):
    first = estimator.rank(phrase)[0]
    return first.name if first.probability >= 0.5 else None


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("when is high tide in Brest?", "tide-times"),
        ("my tooth hurts", "dentist"),
        ("牙疼怎么办", "dentist"),
        ("how do I wash a wool jumper", "laundry"),
        ("when does the next bus arrive", "bus-arrivals"),
        ("查公交", "bus-arrivals"),
        ("把照片缩小", "photo-shrink"),
        ("is that a sparrow or a finch?", "birds"),
        ("validate pyproject.toml", "toml-lint"),
    ],
)
def test_paraphrases_and_translations_load_in_any_size_of_library(libraries, phrase, name):
    for estimator in libraries(name):
        assert chosen(estimator, phrase) == name
        assert not estimator.explain(phrase, name).excludes


@pytest.mark.parametrize(
    "phrase", ["", "hey, how's life?", "you are so clever", "I'm sleepy", "哈哈，真有意思", "晚安"]
)
def test_small_talk_loads_nothing(libraries, phrase):
    for name in SKILLS:
        assert [chosen(estimator, phrase) for estimator in libraries(name)] == [None] * 3


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("historical tides at Brest harbour", "tide-times"),
        ("compress this video", "photo-shrink"),
        ("What is TOML?", "toml-lint"),
        ("TOML是什么", "toml-lint"),
        ("查询校车到站时间", "bus-arrivals"),
    ],
)
def test_exclusions_block_and_are_given_as_the_reason(libraries, phrase, name):
    for estimator in libraries(name):
        assert chosen(estimator, phrase) is None
        assert estimator.explain(phrase, name).excludes


def test_a_clause_can_match_without_a_shared_word(libraries):
    estimator = libraries("dentist")[1]
    assert not estimator.shares_words("my tooth hurts")
    reason = estimator.explain("my tooth hurts", "dentist")
    assert (reason.clause, reason.marks, reason.phrase_marks) == ("Dental advice", (), ())
    assert estimator.explain("my tooth hurts", "toml-lint") is None


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_tours_vague_description_misses_its_phrase(real_encoder, language):
    speak(language)
    with demo_home():
        estimator = Estimator(real_encoder)
        for skill in map(read_skill, scan(stock_demo()).skills):
            estimator.put(skill.name, skill.description)
    assert estimator.rank(_("How often should I water my fern?"))[0].probability < 0.4
