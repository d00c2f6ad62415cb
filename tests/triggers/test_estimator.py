import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skill_studio.triggers.estimator import Estimator, Reason, Score

SKILLS = {
    "tide-times": "Look up the tides at a harbour.",
    "photo-shrink": "Compress and resize images.",
    "toml-lint": "Validate and repair TOML files. Not when the user only wants a concept explained.",
    "bus-arrivals": "查询公交到站时间。",
    "doc-convert": "Convert PDF to Word.",
    "proofreader": "Proofread a text for spelling and grammar.",
}


def library(skills=SKILLS, strangers=0):
    estimator = Estimator()
    for number in range(strangers):
        estimator.put(
            f"widget{number}", f"Create and check files for gadget{number}. Use when the user needs a report."
        )
    for name, description in skills.items():
        estimator.put(name, description)
    return estimator


def chosen(estimator, phrase):
    first = estimator.rank(phrase)[0]
    return first.name if first.probability >= 0.5 else None


def marked(reason):
    return [reason.clause[start:end] for start, end in reason.marks]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("when is high tide in Brest?", "tide-times"),
        ("shrink these pictures", "photo-shrink"),
        ("压缩图片", "photo-shrink"),
        ("validate pyproject.toml", "toml-lint"),
        ("查公交", "bus-arrivals"),
        ("Proofread this: the harbour tides was compresed into a PDF", "proofreader"),
    ],
)
def test_short_phrases_pick_their_skill_in_any_size_of_library(phrase, name):
    for estimator in (library({name: SKILLS[name]}), library(), library(strangers=1000)):
        assert chosen(estimator, phrase) == name


@pytest.mark.parametrize("phrase", ["", " \n", "?!", "hi, how are you today?", "thanks a lot", "你好", "walrus"])
def test_small_talk_and_strangers_score_nothing(phrase):
    estimator = library({"news": "Tells you how things are today. 帮你看新闻。"})
    assert estimator.rank(phrase) == [Score("news", 0.0)]
    assert estimator.explain(phrase, "news") is None


def test_a_broad_verb_alone_does_not_load_a_skill():
    assert chosen(library({"invoices": "Create invoices for clients."}), "create a playlist") is None


@pytest.mark.parametrize(
    ("name", "exclusion", "blocked", "spared"),
    [
        ("tide-times", " Do not use for historical tides.", "historical tides at Brest harbour", "tides at Brest"),
        ("photo-shrink", " Not for GIFs, icons or logos.", "compress and resize this logo image", "resize images"),
        ("photo-shrink", " For videos, see video-tools.", "compress this video", "compress this image"),
        ("photo-shrink", " Do not use for PNG.", "compress this PNG image", "compress this JPG image"),
        ("photo-shrink", " Do not use for resizing images.", "resize the image", "compress the image"),
        ("doc-convert", " Not for converting Word to PDF.", "convert Word to PDF", "convert PDF to Word"),
        (
            "proofreader",
            " Not for writing or grading essays.",
            "proofread, then grade my essay",
            "proofread my writing",
        ),
        ("bus-arrivals", "不要用于校车和轮渡。", "查询校车到站时间", "查询公交到站时间"),
        ("bus-arrivals", "询问夜班公交时不要使用。", "夜班公交几点到站", "公交几点到站"),
    ],
)
def test_an_exclusion_blocks_its_subject_and_spares_the_topic(name, exclusion, blocked, spared):
    estimator = library()
    assert chosen(estimator, blocked) == name
    estimator.put(name, SKILLS[name] + exclusion)
    assert chosen(estimator, blocked) is None
    assert chosen(estimator, spared) == name
    reason = estimator.explain(blocked, name)
    assert (reason.clause, reason.excludes) == (exclusion.strip(), True)
    assert not estimator.explain(spared, name).excludes


def test_a_blocked_skill_leaves_the_phrase_to_its_neighbour():
    estimator = library({"image-compress": "Compress images. Not for GIF images.", "gifs": "Tools for GIF files."})
    assert chosen(estimator, "compress GIF images") == "gifs"


@pytest.mark.parametrize("phrase", ["What is TOML?", "explain how TOML files validate", "TOML是什么"])
def test_concept_exclusion(phrase):
    estimator = library()
    assert chosen(estimator, phrase) is None
    assert estimator.explain(phrase, "toml-lint").excludes


def test_a_skill_that_explains_takes_concept_questions():
    estimator = library({"toml-tutor": "Explain TOML. Do not use for explaining YAML."})
    assert chosen(estimator, "What is TOML?") == "toml-tutor"
    assert chosen(estimator, "Explain YAML") is None


def test_adding_the_key_words_makes_a_phrase_load():
    estimator = library()
    phrase = "is it safe to go rockpooling at the estuary?"
    assert chosen(estimator, phrase) is None
    estimator.put("tide-times", SKILLS["tide-times"] + " Use for rockpooling and estuaries.")
    assert chosen(estimator, phrase) == "tide-times"


def test_one_shared_character_links_terse_chinese():
    assert marked(library().explain("查", "bus-arrivals"))[0].startswith("查")


def test_explains_with_the_best_clause_or_else_the_name():
    estimator = library({"tide-times": "Knows the sea. Use for harbour depths."})
    assert estimator.explain("depth of the harbours", "tide-times") == Reason(
        "Use for harbour depths.", False, ((8, 15), (16, 22)), ((0, 5), (13, 21))
    )
    assert estimator.explain("tides", "tide-times") == Reason("tide-times", False, ((0, 4),), ((0, 5),))
    assert estimator.explain("tides", "absent") is None


def test_ranks_every_skill_with_ties_by_name():
    assert Estimator().rank("tides") == []
    estimator = library({"zz": "Tides.", "dd": "", "yy": "Tides.", "cc": "Trams."})
    assert [score.name for score in estimator.rank("tides")] == ["yy", "zz", "cc", "dd"]


def test_edits_leave_no_trace():
    estimator = library()
    estimator.put("extra", "Tides and images.")
    estimator.put("tide-times", "Resize images.")
    estimator.remove("extra")
    estimator.remove("absent")
    estimator.put("tide-times", SKILLS["tide-times"])
    assert estimator.rank("resize tide images") == library().rank("resize tide images")


def test_results_survive_pickling():
    results = library().rank("tides"), library().explain("tides", "tide-times")
    assert pickle.loads(pickle.dumps(results)) == results


@pytest.mark.parametrize("piece", ["a", " ", '"', "for x, ", "not for ", "use a-", "when ", "不要用于", "\n"])
def test_huge_text_is_answered(piece):
    text = piece * (64_000 // len(piece.encode()))
    estimator = library({"tide-times": "Look up tides. " + text})
    assert len(estimator.rank(text * 20)) == 1
    assert estimator.explain("tides", "tide-times").clause == "Look up tides."


WORDS = [
    "tide ",
    "Tides",
    "İ",
    "ß",
    "don't ",
    "not for ",
    ". ",
    "to ",
    "查询",
    "公交",
    "的",
    "不要用于",
    "。",
    "😀",
    "C++",
]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map("".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_reasons_are_verbatim_and_marks_are_ordered_words(description, phrase):
    estimator = library({"some-tide": description})
    probability = estimator.rank(phrase)[0].probability
    reason = estimator.explain(phrase, "some-tide")
    assert 0 <= probability <= 1
    if reason is None:
        assert probability == 0
        return
    assert reason.clause in description or reason.clause == "some-tide"
    assert probability < 0.5 if reason.excludes else reason.marks
    edges = [edge for mark in reason.marks for edge in mark]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(reason.clause) for edge in edges)
    assert all(word[0].isalnum() for word in marked(reason))


def test_marks_the_phrase_too_even_at_the_end_of_a_long_paste():
    for phrase in ("😀 the Tides", "and so on " * 500 + "Tides"):
        reason = library().explain(phrase, "tide-times")
        assert [phrase[start:end] for start, end in reason.phrase_marks] == ["Tides"]


def test_tells_whether_any_skill_shares_a_word():
    assert library().shares_words("high tide")
    assert not library().shares_words("walrus")


def test_the_words_level_puts_nothing_off():
    assert (library().pending, list(library().prepare())) == (0, [])


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("tides for kayaking near Brest on 12 May, https://example.com/moon or moon.txt", ["kayaking", "near"]),
        ("export tides to Excel, without colours", ["Excel", "export"]),
        ("帮我查一下潮汐和汇率", ["潮汐", "汇率"]),
        ("翻译合同", ["翻译", "合同"]),
        ("要不要带救生衣去冲浪", ["救生衣", "冲浪"]),
        ("thanks a lot", []),
    ],
)
def test_key_words_are_what_the_description_lacks(phrase, words):
    assert set(library().key_words(phrase, "tide-times")) == set(words)


def test_key_words_come_rarest_first():
    assert library().key_words("code for kayaking", "tide-times") == ["kayaking", "code"]
    assert library().key_words("kayaking", "absent") == []


def test_one_key_word_among_names_and_subject_matter_is_enough():
    skills = SKILLS | {
        "ferries": "Lists ferry crossings with their operators and fares. Use when the user asks about sailings, "
        "changes to a timetable, cabins, or taking a vehicle across the sea. Do not use for cruises."
    }
    for estimator in (library(skills), library(skills, strangers=1000)):
        assert chosen(estimator, "Any sailings from Oban during the regatta?") == "ferries"
        assert chosen(estimator, "Any changes to the Oban boat after the gale?") == "ferries"
        assert chosen(estimator, "change my wallpaper") is None


@pytest.mark.parametrize(
    ("exclusion", "phrase"),
    [
        ('不适用于：纯信息查询"什么是班次"。', "查询公交班次到站时间"),
        ("不适用于：需要打车而非公交。", "查询公交到站时间"),
        ('不适用于：景区里的"公交"观光。', "查询公交到站时间"),
    ],
)
def test_a_word_that_an_exclusion_only_mentions_is_not_excluded(exclusion, phrase):
    assert chosen(library({"bus-arrivals": SKILLS["bus-arrivals"] + exclusion}), phrase) == "bus-arrivals"
