import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_studio.app.errors import StudioError
from skill_studio.skill.editing import set_value
from skill_studio.skill.fields import Shape, set_field, split_items
from skill_studio.skill.stored_text import decode, encode
from tests.support import read_fields

BEFORE = "---\n# about\nname: 'x😀'   # short\ndescription:"
AFTER = '\n\n# more\nversion: 1.10\nmetadata: {a: "b"}\n---\nBody\n---\n'
SPELLINGS = [
    " plain",
    ' "double"',
    " 'single'",
    "",
    " >\n  folded over\n  two lines",
    " >-\n    one",
    " |\n  kept\n  lines",
    " |+\n  kept",
    " wrapped\n  plain",
    '\n  "below"',
    " [a, list]",
    " &anchor text",
]
typed_text = st.text() | st.lists(
    st.sampled_from(
        [*" \n\t:#\"'\\-,[]{}&*!|>%@`中😀\u00a0\u2028\x85\r", "no", "1.10", "---", "word ", "long " * 9, "null"]
    )
).map("".join)


def frontmatter(fields):
    return f"---\n{fields}\n---\nBody\n"


@given(st.sampled_from(SPELLINGS), typed_text, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_any_text_reads_back_the_same_and_no_other_byte_changes(spelling, value, line_end, encoding):
    stored = decode((BEFORE + spelling + AFTER).replace("\n", line_end).encode(encoding))
    data = encode(stored, set_value(stored.text, ["description"], value))
    assert read_fields(data.decode(encoding))["description"] == value
    assert data.startswith(BEFORE.replace("\n", line_end).encode(encoding))
    assert data.endswith(AFTER.replace("\n", line_end).encode())


@given(typed_text.filter(bool), typed_text)
def test_any_key_and_value_can_be_added_to_metadata_and_removed_again(key, value):
    text = frontmatter("name: x  # kept")
    changed = set_value(text, ["metadata", key], value)
    assert read_fields(changed) == {"name": "x", "metadata": {key: value}}
    assert set_value(changed, ["metadata", key], None) == text


@given(
    st.sampled_from(["t: [a, 'b', c]", "t:\n  - a  # why\n  - b", "t:\n- a", "t: []", "t:", "t: [\n  a,\n  b\n]"]),
    st.lists(st.sampled_from(["a", "b", "c", "x, y", "no", "Bash(git:*)"]), min_size=1, max_size=5),
)
def test_a_list_can_become_any_other(fields, items):
    changed = set_value(frontmatter(f"{fields}\nz: 1"), ["t"], tuple(items))
    assert read_fields(changed) == {"t": items, "z": 1}
    assert changed.count("# why") == fields.count("# why")


@pytest.mark.parametrize(
    ("fields", "path", "value", "expected"),
    [
        ("d: old  # note", "d", "new", "d: new  # note"),
        ("d: old", "d", "a: b", 'd: "a: b"'),
        ("d: 'old'", "d", "it's", "d: 'it''s'"),
        ("d: >  # note\n  old", "d", "new", "d: >-  # note\n  new"),
        ("d: |\n  old", "d", "one\ntwo", "d: |-\n  one\n  two"),
        ("d:  # note", "d", "new", "d: new  # note"),
        ("d: old", "d", "1e3", 'd: "1e3"'),
        ("d: old", "d", "1.2.3", "d: 1.2.3"),
        ("a: &x one\nd: *x", "d", "two", "a: &x one\nd: two"),
        ("license: MIT", "name", "x", "name: x\nlicense: MIT"),
        ("name: x\nlicense: MIT", "description", "d", "name: x\ndescription: d\nlicense: MIT"),
        ("m:\n    a: 1\n# end", "m.b", "c", "m:\n    a: 1\n    b: c\n# end"),
        ("m: {a: 1}", "m.b", "c, d", 'm: {a: 1, b: "c, d"}'),
        ('{"name": "x"}', "d", "z", '{"name": "x", d: z}'),
        ("a: 1\nd: old  # note\nz: 2", "d", None, "a: 1\n# note\nz: 2"),
        ("d: one\nd: two", "d", "three", "d: one\nd: three"),
    ],
)
def test_an_edit_keeps_the_style_around_it(fields, path, value, expected):
    assert set_value(frontmatter(fields), path.split("."), value) == frontmatter(expected)


def test_a_file_without_frontmatter_gains_some():
    assert set_value("# Title\n", ["name"], "x") == "---\nname: x\n---\n# Title\n"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (frontmatter("name: x\ndescription: Use when: asked"), "line 3"),
        ("---\nname: x\n\nBody", "never closed"),
        ("name: x\ndescription: d\n---\n", "three hyphens"),
        (frontmatter("name: &n x\nother: *n"), "other fields"),
    ],
)
def test_what_cannot_be_edited_safely_is_refused(text, says):
    with pytest.raises(StudioError, match=says):
        set_value(text, ["name"], "y")


@pytest.mark.parametrize(
    ("fields", "items", "expected"),
    [
        ("t: Read Grep", ("Read", "Bash(git add *)"), "t: Read Bash(git add *)"),
        ("t: Read, Grep", ("Read", "Grep", "Edit"), "t: Read, Grep, Edit"),
        ('t: "Read,Grep"', ("Grep", "Edit"), 't: "Grep,Edit"'),
        ('t: ["Read"]', ("Read", "Edit"), 't: ["Read", "Edit"]'),
        ("t:\n- Read\n- Grep  # why", ("Grep", "Edit"), "t:\n- Grep  # why\n- Edit"),
        ("a: 1", ("Read", "Edit"), "a: 1\nt: Read Edit"),
    ],
)
def test_tools_keep_the_spelling_that_was_found(fields, items, expected):
    assert set_field(frontmatter(fields), ["t"], Shape.WORDS, items) == frontmatter(expected)


def test_tools_are_split_only_outside_brackets():
    assert split_items("Bash(git add, commit) Read，Grep") == ("Bash(git add, commit)", "Read", "Grep")


@pytest.mark.parametrize(
    ("typed", "read"), [("2", 2), ("-1.5", -1.5), ("010", "010"), ("1.10", "1.10"), ("high", "high")]
)
def test_a_number_is_written_as_one_only_if_it_reads_back_as_typed(typed, read):
    assert read_fields(set_field(frontmatter("a: 1"), ["priority"], Shape.NUMBER, typed))["priority"] == read
