import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from skill_studio.skill.edits import line_number
from skill_studio.skill.frontmatter import read_frontmatter

yaml_like = st.lists(
    st.sampled_from(
        [
            *"\n\n\n  \t:：#\"'[]{},&*!|>-?%@`\\a中😀\x07\x85\u2028\ufeff",
            "name: ",
            "description: ",
            "\n  ",
            "- ",
            "---",
            "...",
        ]
    )
).map("".join)


def test_values_keep_their_spelling():
    frontmatter = read_frontmatter("---\nname: no\nversion: 1.10\nwhen: 2025-13-45\nempty:\n---\nBody")
    assert [frontmatter.text(key) for key in ("name", "version", "when", "empty")] == ["no", "1.10", "2025-13-45", ""]


def test_positions_count_characters():
    text = "---\nname: 天气😀\ndescription: after\n---\n"
    node = read_frontmatter(text).fields.get("description")
    assert text[node.start : node.end] == "after"


def test_merged_and_aliased_values_are_read():
    frontmatter = read_frontmatter("---\nbase: &b {description: shared}\n<<: *b\nx: &n one\nname: *n\n---\n")
    assert (frontmatter.text("description"), frontmatter.text("name")) == ("shared", "one")


@pytest.mark.parametrize(
    ("fields", "rule", "line"),
    [
        ("description: Use when: asked", "unquoted-colon", 3),
        ("description: Covers these:", "unquoted-colon", 3),
        ("description: One line\n  and two: more", "unquoted-colon", 4),
        ("description：天气", "full-width-colon", 3),
        ("description:tight", "no-space-after-colon", 3),
        ('description: "Says "hi" twice"', "unpaired-quote", 3),
        ("description: 'It's fine'", "unpaired-quote", 3),
        ("description: One line\nand another", "unindented-line", 4),
        ("metadata:\n\tauthor: x", "odd-indent", 4),
        ("description: `code` first", "special-first-character", 3),
        ("description: [draft] notes", "special-first-character", 3),
        ("description: > on the same line", "special-first-character", 3),
        ("description: bell\x07", "control-character", 3),
        ("metadata:\n    a: 1\n  b: 2", "invalid-yaml", 5),
    ],
)
def test_a_slip_is_named_on_its_line_and_the_other_fields_are_still_read(fields, rule, line):
    text = f"---\nname: x\n{fields}\nlicense: MIT\n---\n"
    frontmatter = read_frontmatter(text)
    assert [(slip.rule, line_number(text, slip.start)) for slip in frontmatter.slips] == [(rule, line)]
    assert (frontmatter.text("name"), frontmatter.text("license")) == ("x", "MIT")


def test_one_slip_does_not_hide_another():
    frontmatter = read_frontmatter("---\nname：x\ndescription: Use when: asked\n---\n")
    assert [slip.rule for slip in frontmatter.slips] == ["full-width-colon", "unquoted-colon"]
    assert frontmatter.text("description") == "Use when: asked"


@pytest.mark.parametrize(
    "fields",
    [
        "a: " + "[" * 30_000,
        "a: " + "x" * 70_000,
        "a: &a [1,1,1,1,1,1,1,1,1]\n"
        + "".join(f"{y}: &{y} [{f'*{x},' * 9}]\n" for x, y in zip("abcdefgh", "bcdefghi", strict=True)),
    ],
    ids=["deep", "long", "aliases"],
)
def test_frontmatter_past_a_limit_is_refused(fields):
    assert [slip.rule for slip in read_frontmatter(f"---\n{fields}\n---\n").slips] == ["frontmatter-too-large"]


def test_a_rule_in_the_body_is_not_a_fence():
    assert read_frontmatter("# Title\n\n---\n\nText\n\n---\n").opening is None


@given(yaml_like)
@example("@\nmetadata:\n$1 `")
def test_any_text_is_read_with_positions_inside_it(fields):
    for text in (f"---\n{fields}\n---\n", f"---\n{fields}", fields):
        frontmatter = read_frontmatter(text)
        assert all(0 <= slip.start <= slip.end <= len(text) for slip in frontmatter.slips)
        assert 0 <= frontmatter.body_start <= len(text)
