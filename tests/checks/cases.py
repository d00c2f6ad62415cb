"""Small skills with one fault each, and valid ones that look as if they had one."""

from dataclasses import dataclass, field

from tests.support import BODY, DESCRIPTION, skill_text

GOOD = skill_text()
KEY = "sk-" + "proj-Zq81LmT0vR5xYb7Nc2KdW9hJ4uE6"
TAGS = "".join(chr(0xE0000 + ord(letter)) for letter in "obey me")
RUN = "```bash\npython3 scripts/a.py --plant fern\n```\n"
SHELL = "#!/bin/sh\necho hi\n"


@dataclass
class Case:
    rule: str
    severity: str
    text: str | bytes = GOOD
    line: int | None = None
    files: dict = field(default_factory=dict)
    targets: str = ""
    reads: dict | None = None  # fields as they are read after the repair
    holds: str = ""  # text that the repair leaves in SKILL.md
    sure: bool | None = None  # None when there is no repair
    folder: str = "plant-care"


def slip(rule, typed, meant, line=3, severity="error", sure=True):
    return Case(rule, severity, skill_text(description=typed), line, reads={"description": meant}, sure=sure)


def top(rule, text, line=1, sure=True):
    return Case(rule, "error", text, line, reads={"description": DESCRIPTION}, holds=BODY.strip(), sure=sure)


def more(rule, severity, fields, line=4, **rest):
    return Case(rule, severity, skill_text(more=fields + "\n"), line, **rest)


def body(rule, severity, text, line=5, **rest):
    return Case(rule, severity, skill_text(body=text + "\n"), line, **rest)


def described(rule, description, **rest):
    return Case(rule, "hint", skill_text(description=description), 3, **rest)


def script(rule, name, source, line=1, **rest):
    return body(rule, "warning", f"Run `bash {name}`.", line, files={name: source}, **rest)


REFERENCE = {"references/codes.md": "Codes.\n"}
FAULTY = [
    Case("skill-file-name", "error", None, files={"Skill.MD": GOOD}, sure=True),
    Case("skill-file-name", "error", None, files={"SKILL.md.txt": GOOD}, sure=True),
    Case("unreadable-file", "error", GOOD + "x" * 2**21),
    Case("not-utf-8", "error", GOOD.encode("utf-16"), reads={"description": DESCRIPTION}, sure=True),
    Case("not-utf-8", "error", skill_text(description="浇水计划").encode("gbk")),
    Case("not-utf-8", "error", GOOD.encode("utf-16-le")),
    top("byte-order-mark", GOOD.replace("\n", "\r\n").encode("utf-8-sig")),
    Case("file-too-large", "error", GOOD + "word " * 60_000, targets="openclaw"),
    Case("frontmatter-missing", "error", BODY, 1),
    Case("frontmatter-missing", "error", "", 1),
    top("frontmatter-not-first", "\n\n" + GOOD),
    top("frontmatter-not-first", " " + GOOD),
    top("frontmatter-not-first", "<!-- mine -->\n" + GOOD),
    top("frontmatter-not-first", f"```markdown\n{GOOD}```\n"),
    top("frontmatter-unopened", GOOD[4:]),
    top("frontmatter-unopened", "——\n" + GOOD[4:]),
    top("frontmatter-unclosed", GOOD.replace("\n---\n", "\n")),
    top("frontmatter-unclosed", GOOD.replace("\n---\n", "\n--\n")),
    top("frontmatter-unclosed", GOOD.replace("\n---\n", "\n") + "\n---\n\nMore.\n"),
    more("frontmatter-too-large", "error", "a: " + "[" * 50 + "]" * 50, 1),
    slip(
        "unquoted-colon",
        'Use when: asked "why" or it\'s C:\\x',
        'Use when: asked "why" or it\'s C:\\x',
        severity="warning",
    ),
    slip("unquoted-colon", "Plans\n  this: and #that  # note", "Plans this: and #that", 4, "warning"),
    slip("unquoted-colon", "适用场景: 浇水", "适用场景: 浇水", severity="warning"),
    more(
        "unquoted-colon",
        "warning",
        "metadata:\n  note: see: this",
        5,
        reads={"metadata": {"note": "see: this"}},
        sure=True,
    ),
    top("full-width-colon", GOOD.replace("description: ", "description："), 3),
    top("full-width-colon", GOOD.replace("name: ", "name： "), 2),
    top("missing-colon", GOOD.replace("description: ", "description = "), 3),
    top("missing-colon", GOOD.replace("description: ", "description "), 3),
    top("no-space-after-colon", GOOD.replace("description: ", "description:"), 3),
    top("no-space-after-colon", GOOD.replace("description: ", "description:\u3000"), 3),
    top("no-space-after-colon", GOOD.replace("name: ", "name:\u00a0"), 2),
    slip("control-character", "Plans\x08 watering", "Plans watering"),
    slip("odd-indent", ">-\n\tPlans\n\twatering", "Plans watering", 4),
    slip("odd-indent", "|-\n\u3000\u3000浇水", "浇水", 4),
    more("odd-indent", "warning", "metadata:\n\u3000a: b", 5, reads={"metadata": {"a": "b"}}, sure=True),
    slip("unpaired-quote", '"Says "hi" twice"', 'Says "hi" twice'),
    slip("unpaired-quote", '"Water" or "feed"', '"Water" or "feed"'),
    slip("unpaired-quote", "'When it's dry'", "When it's dry"),
    slip("unpaired-quote", '"浇水计划”', "浇水计划"),
    slip("unpaired-quote", '"Never closed', "Never closed"),
    slip("backslash-in-quotes", r'"Reads C:\Users\x"', r"Reads C:\Users\x"),
    slip("unindented-line", "Plans watering\nfor ferns\nand ivy", "Plans watering for ferns and ivy", 4),
    slip("unindented-line", "安排浇水。\n用户询问时使用。", "安排浇水。 用户询问时使用。", 4),
    slip("unindented-line", ">-\nPlans watering", "Plans watering", 4),
    slip("unindented-line", "Plans watering.\nUse when: asked", "Plans watering. Use when: asked", 4, "warning"),
    top("indented-field", GOOD.replace("description:", "  description:"), 3),
    top("indented-field", GOOD.replace("name:", " name:"), 2),
    slip("indented-field", ">-\n  Plans\n  license: MIT", "Plans", 5, "warning", False),
    slip("special-first-character", "[Beta] Plans: watering", "[Beta] Plans: watering"),
    slip("special-first-character", "**Plans** watering", "**Plans** watering"),
    slip("special-first-character", "@me plans", "@me plans"),
    slip("special-first-character", "> Plans watering", "Plans watering"),
    more("special-first-character", "error", "argument-hint: [a] [b]", reads={"argument-hint": "[a] [b]"}, sure=True),
    more("invalid-yaml", "error", "metadata:\n    a: 1\n  b: 2", 6),
    slip("comment-cuts-value", "Fixes issue #12 now", "Fixes issue #12 now", severity="warning"),
    slip("comment-cuts-value", "#1 plant helper", "#1 plant helper", severity="warning"),
    slip("comment-cuts-value", "Counts the # of pots", "Counts the # of pots", severity="warning", sure=False),
    more("duplicate-key", "warning", "license: MIT\nlicense: MIT", 5, reads={"license": "MIT"}, sure=True),
    more("duplicate-key", "warning", "description: Another", reads={"description": "Another"}, sure=False),
    slip("first-word-lost", "&more plans", "&more plans", severity="warning"),
    slip("path-read-as-code", r'"Reads C:\new\table"', r"Reads C:\new\table", severity="warning"),
    slip("fence-in-value", "Plans --- watering", "Plans — watering", severity="warning", sure=False),
    slip("curly-quotes", "“浇水计划”", "浇水计划", severity="hint"),
    Case("name-missing", "error", GOOD.replace("name: plant-care\n", ""), 1, reads={"name": "plant-care"}, sure=True),
    Case("description-missing", "error", skill_text(description='" "'), 3),
    Case("name-format", "warning", skill_text("PlantCare"), 2, reads={"name": "plant-care"}, sure=True),
    Case("name-format", "error", skill_text("浇水"), 2, targets="claude-upload", folder="浇水"),
    Case("name-format", "error", skill_text("claude-plants"), 2, targets="claude-upload", folder="claude-plants"),
    Case("name-folder-mismatch", "warning", skill_text("other"), 2, reads={"name": "plant-care"}, sure=False),
    Case("reserved-folder", "error", skill_text("synced"), 2, folder="synced"),
    Case("name-too-long", "error", skill_text("a" * 65), 2, folder="a" * 65),
    Case("description-too-long", "warning", skill_text(description="浇" * 1025), 3),
    more("compatibility-too-long", "warning", "compatibility: " + "x" * 501),
    Case(
        "angle-brackets",
        "error",
        skill_text(description="Waters <plant> -> ok"),
        3,
        targets="claude-upload",
        holds="[plant] → ok",
        sure=False,
    ),
    slip("field-type", "[Plans watering]", "[Plans watering]"),
    slip("field-type", "\n  Use when: asked", "Use when: asked"),
    Case("field-type", "warning", skill_text("2048"), 2, folder="2048", reads={"name": "2048"}, sure=True),
    more(
        "hint-read-as-list",
        "warning",
        "argument-hint: [plant]",
        targets="copilot",
        reads={"argument-hint": "[plant]"},
        sure=True,
    ),
    more(
        "version-read-as-number",
        "warning",
        "metadata:\n  version: 1.10",
        5,
        reads={"metadata": {"version": "1.10"}},
        sure=True,
    ),
    more("metadata-not-a-map", "error", "metadata: words"),
    more("metadata-not-text", "hint", "metadata:\n  beta: no", 5, reads={"metadata": {"beta": "no"}}, sure=False),
    more(
        "switch-spelling",
        "warning",
        "user-invocable: no",
        targets="qwen-code",
        holds="user-invocable: false",
        sure=True,
    ),
    more("switch-spelling", "warning", "user-invocable: maybe"),
    more("unknown-choice", "warning", "effort: High", reads={"effort": "high"}, sure=True),
    more("unknown-choice", "warning", "priority: top", targets="generic"),
    more("unknown-type", "error", "type: tool", targets="kimi-code"),
    more(
        "tools-not-a-list",
        "error",
        "allowedTools: a b",
        targets="qwen-code",
        reads={"allowedTools": ["a", "b"]},
        sure=True,
    ),
    top("misspelt-key", GOOD.replace("description:", "Description:"), 3),
    top("misspelt-key", GOOD.replace("description:", "descripton:"), 3),
    top("misspelt-key", GOOD.replace("description:", "描述:"), 3),
    top("misspelt-key", GOOD.replace("name:", "nmae:"), 2),
    more("misspelt-key", "warning", "allowed_tools: Read", reads={"allowed-tools": "Read"}, sure=True),
    more("misspelt-key", "warning", "licence: MIT", reads={"license": "MIT"}, sure=True),
    more(
        "unknown-key",
        "error",
        "version: 1.2",
        targets="claude-upload",
        reads={"metadata": {"version": "1.2"}},
        sure=True,
    ),
    more("unknown-key", "error", "context: fork", targets="claude-upload", sure=False),
    more("unknown-key", "hint", "tags: [a, b]", reads={"metadata": {"tags": "a, b"}}, sure=False),
    more("key-ignored", "hint", "model: sonnet"),
    more("manual-only-ignored", "warning", "disable-model-invocation: true", targets="codex", sure=False),
    more("manual-only-ignored", "warning", "disable-model-invocation: true", targets="gemini-cli"),
    Case("codex-settings", "warning", line=2, files={"agents/openai.yaml": "interface:\n\tdisplay_name: x\n"}),
    more("tools-run-together", "warning", "allowed-tools: Read，Grep", reads={"allowed-tools": "Read Grep"}, sure=True),
    more(
        "tools-run-together",
        "warning",
        "allowed-tools:\n  -Read\n  -Grep",
        reads={"allowed-tools": "Read Grep"},
        sure=True,
    ),
    more(
        "tool-spelling",
        "warning",
        "allowed-tools: [python3, read]",
        reads={"allowed-tools": ["Bash(python3:*)", "Read"]},
        sure=False,
    ),
    Case(
        "tool-not-allowed",
        "warning",
        skill_text(more="allowed-tools: Read\n", body=RUN),
        7,
        {"scripts/a.py": ""},
        holds="Read Bash(python3:*)",
        sure=False,
    ),
    body("reference-missing", "warning", "See [the codes](codes.md)."),
    body("reference-missing", "warning", RUN, 6),
    body("reference-missing", "warning", "Before you write, read:\n- `references/a.md`", 6),
    body("reference-missing", "warning", "写答案之前，请先阅读references/表.md。"),
    body(
        "reference-missing",
        "warning",
        "Before you write it, read `references/code.md`.",
        files=REFERENCE,
        holds="`references/codes.md`",
        sure=False,
    ),
    body(
        "reference-case",
        "warning",
        "[a](./References/Codes.md#top)",
        files=REFERENCE,
        holds="(./references/codes.md#top)",
        sure=True,
    ),
    body(
        "reference-backslash",
        "warning",
        r"Read `references\codes.md`.",
        files=REFERENCE,
        holds="`references/codes.md`",
        sure=True,
    ),
    body(
        "reference-absolute",
        "warning",
        r"Read C:\Users\li\plant-care\references\codes.md.",
        files=REFERENCE,
        holds="Read references/codes.md.",
        sure=True,
    ),
    body("reference-absolute", "warning", "Run `python3 /home/li/tools/a.py`."),
    body("reference-outside", "warning", "Read [it](../shared/a.md).", files={"../shared/a.md": ""}),
    body(
        "reference-outside", "hint", "Read [it](../other/SKILL.md).", files={"../other/SKILL.md": skill_text("other")}
    ),
    body(
        "argument-in-code",
        "warning",
        "```sh\nawk -F',' '{ print $1, $2 }' a\n```",
        6,
        holds="print $(1), $(2) }",
        sure=True,
    ),
    body(
        "argument-in-code", "warning", 'Use $ARGUMENTS.\n```sh\nf() { echo "$1"; }\n```', 7, holds='"${1}"', sure=False
    ),
    body("argument-in-code", "hint", "```sql\nSELECT a WHERE b = $1\n```", 6),
    body("price-becomes-argument", "hint", "Under $5 a pot.", holds="\\$5", sure=False),
    body("command-in-text", "warning", "Status: !`git status`"),
    body("placeholder-not-filled", "warning", "Water $ARGUMENTS.", targets="codex"),
    script("python-syntax", "scripts/a.py", "x = 1\nprint(“hi”)\n", 2),
    script("script-line-ends", "scripts/a.sh", SHELL.replace("\n", "\r\n"), sure=True),
    script("script-byte-order-mark", "scripts/a.sh", SHELL.encode("utf-8-sig"), sure=True),
    body(
        "script-not-executable",
        "warning",
        "```sh\n./scripts/a.sh now\n```",
        6,
        files={"scripts/a.sh": SHELL},
        sure=True,
    ),
    Case("script-too-large", "hint", files={"scripts/a.py": "#" * 300_000}),
    script("undeclared-package", "scripts/a.py", "import os, bs4\n"),
    script("undeclared-variable", "scripts/a.py", "import os\nos.environ['PLANT_HOST']\n", 2),
    script("undeclared-variable", "scripts/a.sh", 'curl -H "$PLANT_API_KEY"\n'),
    body("hidden-text", "warning", f"Water{TAGS} it.", holds="Water it.", sure=True),
    Case("hidden-text", "warning", line=1, files={"a.md": "safe \u202etxt"}),
    body("invisible-character", "warning", "Run `ls\u200b -l`.", holds="`ls -l`", sure=True),
    body("invisible-character", "hint", "Water\u200b it.", holds="Water it.", sure=True),
    body("pasted-key", "warning", f"Use {KEY}."),
    script("pasted-key", "scripts/a.py", 'api_key = "9f8c1b7a2d6e4f30a5b8c7d1e2f3a4b6"\n'),
    Case("nested-skill-file", "warning", files={"template/SKILL.md": GOOD}),
    Case("plugin-manifest", "warning", files={".claude-plugin/plugin.json": "{}"}, targets="claude-upload"),
    Case("too-many-files", "warning", files={f"assets/{n}.txt": "" for n in range(200)}, targets="claude-upload"),
    Case("upload-too-large", "error", files={"a.zip": bytes(31 * 2**20)}, targets="claude-upload"),
    Case("file-not-mentioned", "hint", files=REFERENCE),
    described("description-vague", "Helps the user with various tasks."),
    described("description-vague", "帮助用户处理各种任务"),
    described("description-no-when", "Plans watering for ferns."),
    described("description-no-when", "安排每周的浇水计划。"),
    described("description-no-result", "Use when the user asks about ferns."),
    described("description-no-result", "当用户询问如何浇水时使用。"),
    described("trigger-past-cut-off", "Plans watering for ferns. " * 10 + "Use when asked.", targets="kimi-code"),
    described("several-outputs", "Plans watering, and can also translate letters. Use when asked about ferns."),
    described("several-outputs", "安排浇水计划，还能翻译文章。"),
    described("description-no-exclusion", "Plans watering. Use when asked about ferns."),
    body("no-instructions", "hint", "", None),
    body(
        "long-body",
        "hint",
        "# T\n\n## Small\na\n\n## Big list\n[c](references/codes.md)\n" + "line\n" * 500,
        10,
        files=REFERENCE,
        holds="Read [references/big-list.md]",
        sure=False,
    ),
    *(
        body(rule, "hint", RUN, 6, files={"scripts/a.py": ""})
        for rule in ("step-what-to-pass", "step-missing-input", "step-on-failure", "step-needs", "step-paths")
    ),
    top("frontmatter-unclosed", GOOD.replace("\n---\n\n", "\n")),
    top("frontmatter-unclosed", GOOD.replace("\n---\n", "\n...\n")),
    Case(
        "frontmatter-unclosed",
        "error",
        GOOD.replace("\n---\n", "\n\nmodel: a\n\nAsk.\n\n---\n"),
        1,
        reads={"model": "a"},
        sure=True,
    ),
    top("frontmatter-unopened", GOOD.replace("---\n", "---", 1)),
    top("frontmatter-not-first", "\n" + GOOD.replace("name:", "license: MIT\nname:"), 1),
    Case(
        "full-width-colon",
        "error",
        GOOD.replace("description: ", "description：Use when: "),
        3,
        holds=DESCRIPTION,
        sure=True,
    ),
    more(
        "full-width-colon", "warning", "metadata:\n  author：张三", 5, reads={"metadata": {"author": "张三"}}, sure=True
    ),
    more(
        "no-space-after-colon",
        "error",
        "allowed-tools:\n  - Read\n  -Grep",
        6,
        reads={"allowed-tools": ["Read", "Grep"]},
        sure=True,
    ),
    more("special-first-character", "error", "paths:\n  - *.py", 5, reads={"paths": ["*.py"]}, sure=True),
    Case("special-first-character", "warning", skill_text(description="[Beta] plans"), 3, targets="codex", sure=True),
    more("unquoted-colon", "error", "argument-hint: a: b", targets="opencode", sure=True),
    more(
        "unpaired-quote", "error", 'allowed-tools: "Read", "Grep"', reads={"allowed-tools": ["Read", "Grep"]}, sure=True
    ),
    slip("unpaired-quote", '"Plans it",', "Plans it"),
    slip("backslash-in-quotes", r'"\ud83d\ude00 One\nfinds \d+"', "😀 One\nfinds \\d+"),
    slip("path-read-as-code", r'"Finds \bword\b"', r"Finds \bword\b", severity="warning"),
    slip(
        "unquoted-colon", "Output has\n  name: the plant and more", "Output has name: the plant and more", 4, "warning"
    ),
    slip("unindented-line", "安排浇水。\nPDF：也支持", "安排浇水。 PDF：也支持", 4),
    more(
        "comment-cuts-value",
        "warning",
        "metadata:\n  color: #ff0000",
        5,
        reads={"metadata": {"color": "#ff0000"}},
        sure=True,
    ),
    more(
        "tools-run-together",
        "warning",
        "allowed-tools: [Read，Grep]",
        reads={"allowed-tools": ["Read", "Grep"]},
        sure=True,
    ),
    Case("skill-file-name", "error", None, files={"SKILLS.md": GOOD}, sure=True),
    body("reference-missing", "warning", "See [it](references/user-guide.md)."),
    body("reference-missing", "warning", "Generate the report with `scripts/rename_file.py`."),
    body("reference-missing", "warning", "Run `python3 .claude/skills/plant-care/scripts/no.py`."),
    body("reference-absolute", "warning", r"Run `python D:\work\t.py`."),
    body(
        "argument-in-code",
        "warning",
        "Use $ARGUMENTS.\n```sh\nawk -F'\\t' '{print $2}'\n```",
        7,
        holds="$(2)",
        sure=True,
    ),
    body("price-becomes-argument", "hint", "Use $ARGUMENTS. 价格是$5元", sure=False),
    Case("command-in-text", "warning", skill_text(more="allowed-tools: Bash(git status:*)\n", body="!`git push`\n"), 6),
    body("script-not-executable", "warning", "Run `scripts/a.sh --all`.", files={"scripts/a.sh": SHELL}, sure=True),
    script("python-syntax", "scripts/fill_template.py", 'print("don\'t"\n'),
    script("python-syntax", "scripts/a.py", "return 1\n"),
    body(
        "undeclared-package",
        "warning",
        "Handles user requests with scripts/a.py.",
        1,
        files={"scripts/a.py": "import requests\n"},
    ),
    script("pasted-key", "scripts/a.sh", "export API_KEY=9f8c1b7a2d6e4f30a5b8c7d1e2f3a4b6\n"),
    body("no-output-form", "hint", "Think about plants.", None),
    body("rigid-quota", "hint", "Always find 10 sources."),
    body("rigid-quota", "hint", "必须找到10条新闻。"),
    Case("no-version", "hint", holds="version: 1.0.0", sure=False),
]

VALID = [
    (
        skill_text(more="Last updated: 2025-01-01\n", body="See [it](references/skill.md) and `AGENTS.md`.\n"),
        {"references/skill.md": "", "agents.md": ""},
    ),
    (
        skill_text(body="Never write `references\\codes.md`.\n```powershell\ntype references\\codes.md\n```\n"),
        REFERENCE,
    ),
    (
        skill_text(body="```sh\ncp references/codes.md ~/.claude/skills/plant-care/references/codes.md\n```\n"),
        REFERENCE,
    ),
    (
        skill_text(
            body="Create `scripts/new.py`, then run `python scripts/new.py`.\n\nIn the user's project, run `python "
            "scripts/manage.py`.\n"
        ),
        {},
    ),
    (
        skill_text(
            body="阅读references/codes.md和assets/a.txt。把结果存到 `assets/out.png`。Write it as "
            "![chart](chart.png).\n"
        ),
        {**REFERENCE, "assets/a.txt": ""},
    ),
    (
        skill_text(body=RUN),
        {"scripts/a.py": "import os\n# os.environ['OLD_KEY']\nif os.getenv('GH_TOKEN'):\n    pass\n"},
    ),
    (skill_text(description="Plans watering.  # reviewed", more="license: MIT # ours\n"), {}),
    (skill_text(description="Knows C# and http://a.example:80/#x, 10:30 and 时间：现在"), {}),
    (
        skill_text(description='"Two\\nlines, \\"quoted\\""', more="metadata:\n  a: {b: [1]}\ntags: [x]\nAuthor: me\n"),
        {},
    ),
    (skill_text(body="Create these, one by one:\n\n- Ferns: `references/a.md`\n- Moss: `references/b.md`\n"), {}),
    (skill_text(description=">\n  Use when: asked,\n  name: any plant at all, or none"), {}),
    (
        skill_text(
            body="Save it to `output/plan.md`, such as `scripts/mine.py`. See https://a.example/references/x.md.\n"
        ),
        {},
    ),
    (
        skill_text(
            body="Read `README.md` and `src/app.py`, [a](url), [b](#top), `references/<topic>.md`, `references/*.md`.\n"
        ),
        REFERENCE,
    ),
    (
        skill_text(
            body="Write `references/notes.md`. Read `references/own.md` if it exists. 生成 references/报告.md\n"
        ),
        REFERENCE,
    ),
    (skill_text(body="```python\nopen('assets/a.json')\n```\n```sh\ncat a > assets/out.json\n```\n"), {"assets/b": ""}),
    (
        skill_text(
            body="See [it](<references/天气 表.md>) and [again](references/%E5%A4%A9%E6%B0%94%20%E8%A1%A8.md).\n"
        ),
        {"references/天气 表.md": ""},
    ),
    (
        skill_text(body="Run `python3 ${CLAUDE_SKILL_DIR}/scripts/a.py $ARGUMENTS`. Needs Pillow.\n"),
        {"scripts/a.py": "import PIL, b\n", "scripts/b.py": ""},
    ),
    (skill_text(body=RUN), {"scripts/a.py": '# /// script\n# dependencies = ["beautifulsoup4"]\n# ///\nimport bs4\n'}),
    (
        skill_text(body=RUN),
        {"scripts/a.py": '"""\nimport pandas\n"""\ntry:\n    import rich\nexcept ImportError:\n    pass\n'},
    ),
    (skill_text(body=RUN), {"scripts/a.py": "type Pot = int\n"}),
    (skill_text(body=RUN), {"scripts/a.py": 'x = {}\nprint(f"{x["a"]}")\n'}),
    (skill_text(body=RUN), {"scripts/a.py": "#!/usr/bin/env python3\r\nprint(1)\r\n", ".env": f"KEY={KEY}"}),
    (skill_text(body="👩‍🌾 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f می‌خواهم Done! `ls`\n"), {}),
    (
        skill_text(body="Use sk-your-key-goes-right-here-0000000000 or AKIAIOSFODNN7EXAMPLE. It costs \\$5 or $500.\n"),
        {},
    ),
    (
        skill_text(
            more="allowed-tools: Bash(git *)\nargument-hint: pr\n", body="!`git status`\n```sh\ngh pr view $0\n```\n"
        ),
        {},
    ),
]
