import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_studio.library.discovery import scan
from skill_studio.library.files import read_skill
from skill_studio.skill.description.parts import parts_of_description
from skill_studio.skill.description.questions import QUESTIONS, Questionnaire, description_from, pieces_of

BITS = [
    "Plans meals",
    "Use when asked",
    "Do not use for wine",
    "not for",
    "查询天气",
    "用户问时使用",
    "不要用于草坪",
    "e.g.",
]
descriptions = st.lists(
    st.sampled_from([*BITS, *'. ,;—\n()，。-*"', ". ", ", "]) | st.text(max_size=4), max_size=12
).map("".join)


def holds_for(description):
    assert (
        Questionnaire(description).description
        == "".join(text for _question, text in pieces_of(description))
        == description
    )
    for changed in QUESTIONS:
        answers = Questionnaire(description)
        answers.set_answer(changed, "zebras")
        assert "zebras" in answers.description
        assert all(
            text.strip() in answers.description for question, text in pieces_of(description) if question != changed
        )

        answers = Questionnaire(description)
        old = answers.answer(changed)
        if (middle := old.find(" ", max(5, len(old) // 2))) > 0 and old[middle - 4 : middle + 2].replace(
            " ", "", 1
        ).isalpha():
            answers.set_answer(changed, f"{old[:middle]} zebras{old[middle:]}")
            assert answers.description.replace(" zebras", "") == description.strip()


@given(descriptions)
def test_changing_one_answer_loses_no_word_of_the_others(description):
    holds_for(description)


def test_that_holds_for_real_descriptions(corpus):
    for found in scan(corpus).skills:
        holds_for(read_skill(found).description)


@pytest.mark.parametrize(
    "answers",
    [
        ("Plans meals.", "Use when the user is hungry.", "Do not use for wine."),
        ("Plans meals —", "use when the user is hungry,", "but not for wine."),
        ("Plans meals (not wine).", "Use when the user is hungry.", "For wine, see cellar."),
        ("查询天气，", "用户问下雨时使用。", "不要用于气候研究。"),
    ],
)
def test_a_description_is_parted_at_its_answers(answers):
    description = ("" if answers[0].startswith("查") else " ").join(answers)
    assert tuple(map(Questionnaire(description).answer, QUESTIONS)) == answers


@pytest.mark.parametrize(
    ("answers", "description"),
    [
        (
            ("A plan", "asks about plants", "lawns"),
            "A plan. Use when the user asks about plants. Do not use for lawns.",
        ),
        (
            ("A plan", "asks which feed to use", "no lawns\nto-do lists"),
            "A plan. Use when the user asks which feed to use. Do not use for lawns. Do not use for to-do lists.",
        ),
        (
            ("A plan", "my fern is dying", "Mr. Li's files; see hr"),
            "A plan. Use when my fern is dying. Do not use for Mr. Li's files; see hr.",
        ),
        (("告诉用户何时浇水", "如果用户问浇水", "草坪"), "告诉用户何时浇水。如果用户问浇水时使用。不要用于草坪。"),
        (("A plan.", "If it wilts", "Not for lawns"), "A plan. Use if it wilts. Not for lawns."),
        (("浇水计划", "用户问怎么浇水", "草坪"), "浇水计划。用户问怎么浇水时使用。不要用于草坪。"),
    ],
)
def test_bare_answers_are_worded_so_that_an_agent_knows_which_is_which(answers, description):
    assert description_from(*answers) == description
    parts = parts_of_description(description)
    assert (parts.gives, parts.when, parts.when_not) == (True, True, True)
