import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_studio.skill.edits import difference
from skill_studio.skill.stored_text import decode, encode

awkward_text = st.text(
    st.sampled_from("ab 中😀\n\n\r\t\u00a0\u2028\u2029\ufdd0\ufeff\x00") | st.characters(codec="utf-8")
)


@given(awkward_text, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_any_text_comes_back_as_the_same_bytes(text, encoding):
    data = text.encode(encoding)
    stored = decode(data)
    assert stored.garbled or encode(stored, stored.text) == data
    assert "\r" not in stored.text


@given(awkward_text, awkward_text)
def test_an_edit_reads_back_whatever_the_line_ends(old, new):
    stored, typed = decode(b"x" + old.encode()), decode(b"x" + new.encode()).text
    assert decode(encode(stored, typed)).text == typed


@pytest.mark.parametrize(
    ("data", "edited", "expected"),
    [
        (b"a\r\nb\r\n", "a\nnew\nb\n", b"a\r\nnew\r\nb\r\n"),
        (b"\xef\xbb\xbfa\n", "b\n", b"\xef\xbb\xbfb\n"),
        (b"a\r\nb\nc\r\nd\r\n", "a\nB\nc\nd\n", b"a\r\nB\nc\r\nd\r\n"),
        (b"a\r\nb\nc\r\nd\r\n", "new\na\nb\nd\nend", b"new\r\na\r\nb\nd\r\nend"),
    ],
)
def test_each_line_keeps_its_own_ending(data, edited, expected):
    assert encode(decode(data), edited) == expected


def test_bytes_that_are_not_utf8_are_marked_and_not_guessed_at():
    assert decode("天气".encode("gbk")).garbled
    assert not decode("a real \ufffd".encode()).garbled


@given(st.text("ab😀"), st.text("ab😀"))
def test_the_difference_of_two_texts_turns_one_into_the_other(old, new):
    assert difference(old, new).apply(old) == new
