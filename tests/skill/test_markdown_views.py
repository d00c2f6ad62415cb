import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_studio.skill.colours import colour_lines
from skill_studio.skill.costs import estimate_tokens
from skill_studio.skill.preview import render
from skill_studio.skill.references import references_in
from skill_studio.skill.typing_aids import next_line_prefix, path_at, path_completions

FILES = ("SKILL.md", "references/codes.md", "references/天气 表.md", "scripts/run.py")
markdown_like = st.lists(
    st.sampled_from([*"\n\n *`[]()<>#-中😀a", "```", "```py\n", "    ", "> ", "1. ", "<b>", "<div>\n", "x.md", "---\n"])
).map("".join)


def coloured(name, text):
    lines = text.split("\n")
    return {(lines[n][start:end], role) for n, spans in colour_lines(name, text).items() for start, end, role in spans}


def test_frontmatter_markdown_and_fenced_code_are_coloured():
    text = "---\nname: x\n---\n# 天气😀\n\n- a `b`\n\n  ```python\n  def f(): return 'x'  # why\n  ```\n"
    expected = {("name", "key"), ("# 天气😀", "heading"), ("-", "marker"), ("`b`", "code")}
    assert expected | {("def", "keyword"), ("# why", "comment")} <= coloured("SKILL.md", text)


def test_a_script_is_coloured_by_its_extension():
    assert ("import", "keyword") in coloured("scripts/RUN.PY", "import os\n")


@given(markdown_like)
def test_colours_and_references_stay_inside_the_text(text):
    lines = text.split("\n")
    for number, spans in colour_lines("a.md", text).items():
        assert all(0 <= start <= end <= len(lines[number]) for start, end, _role in spans)
    assert all(0 <= reference.start <= reference.end <= len(text) for reference in references_in(text))


@given(markdown_like)
def test_the_preview_never_passes_the_authors_tags_on(text):
    assert "<b>" not in render(text)
    assert "<div>" not in render(text)


def test_the_preview_keeps_text_after_an_unclosed_tag():
    page = render("Pass <city> on.\n\n<rules>\nBe `<brief>`.\n</rules>\n\n**End**")
    assert all(part in page for part in ("&lt;city&gt;", "&lt;rules&gt;", "<code>&lt;brief&gt;</code>", "<strong>End"))


def test_chinese_costs_a_token_a_character():
    assert (estimate_tokens("明天下雨吗"), estimate_tokens("twelve chars")) == (5, 3)


@pytest.mark.parametrize(
    ("line", "prefix"),
    [("- a", "- "), ("  9. a", "  10. "), ("* [x] a", "* [ ] "), ("> 1) a", "> 2) "), ("   text", "   "), ("-a", "")],
)
def test_lists_go_on(line, prefix):
    assert next_line_prefix(line, True) == prefix


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("run scripts/", ["scripts/run.py"]),
        ("[a](ref", ["references/codes.md", "references/天气 表.md"]),
        ("请阅读references/C", ["references/codes.md"]),
        ("see `scr", ["scripts/run.py"]),
        ("the script", []),
        ("and/or", []),
    ],
)
def test_paths_are_offered_only_where_one_is_meant(typed, offers):
    assert path_completions(typed, FILES)[1] == offers


def test_the_path_at_the_cursor_is_found():
    line = "Read [the table](references/%E5%A4%A9%E6%B0%94%20%E8%A1%A8.md#top), then run scripts/run.py."
    found = [path_at(line, line.index(word), FILES, "SKILL.md") for word in ("Read", "table", "run.py")]
    assert found == [None, "references/天气 表.md", "scripts/run.py"]
