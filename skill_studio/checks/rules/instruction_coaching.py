"""Advice on the instructions."""

import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule
from skill_studio.checks.moving_sections import file_for, move_section, usual_occasion
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import version_path_for
from skill_studio.library.fixes import Fix, SetField
from skill_studio.skill.costs import estimate_tokens
from skill_studio.skill.sections import sections_of

EMPTY = Rule("no-instructions", "There is nothing after the fields.")
LONG = Rule(
    "long-body",
    "The body is over 500 lines or about 5,000 tokens.",
    repair="Moves its largest section into `references/`, when asked.",
)
WHAT_TO_PASS = Rule("step-what-to-pass", "A script's step does not say exactly what to pass.")
MISSING_INPUT = Rule("step-missing-input", "It does not say what to do when the input is missing.")
FAILURE = Rule("step-on-failure", "It does not say what to do when the script fails.")
NEEDS = Rule("step-needs", "Nothing says which interpreter and keys the script needs.")
RELATIVE = Rule("step-paths", "Nothing says what the script's path is relative to.")
OUTPUT_FORM = Rule("no-output-form", "Nothing says what the answer should look like.")
QUOTA = Rule("rigid-quota", "A fixed number is demanded, as in “always find 10”.")
NO_VERSION = Rule("no-version", "The skill has no version.", repair="Sets 1.0.0, when asked.")

_MOST_LINES, _MOST_TOKENS = 500, 5000
# Searched in lower case: ignoring case would make each pattern several times slower.
_SAYS_WHAT_TO_PASS = re.compile(
    r"\bonly\b|nothing else|\bexactly\b|\bpass(?:ing)?\b|\bextract|只|仅|不要带|传入|取出|提取"
)
_SAYS_MISSING = re.compile(
    r"\bask\b|missing|not (?:given|provided|specified)|\bif there is no|没有|缺|询问|先问|追问|未提供"
)
_SAYS_FAILURE = re.compile(r"\bfail|\berror|\bretry|fall ?back|non-zero|失败|出错|报错|重试|错误")
_SAYS_NEEDS = re.compile(r"\brequire|\bneeds?\b|prerequisite|\binstall|dependenc|需要|依赖|安装|要求")
_SAYS_RELATIVE = re.compile(
    r"relative to|skill(?:'s|’s)? (?:own )?(?:dir|folder|root)|skill_dir|basedir|plugin_root|相对|技能目录"
)
_OUTPUT_WORDS = (
    "output",
    "format",
    "reply",
    "respond",
    "response",
    "answer",
    "report",
    "table",
    "template",
    "return",
    "summary",
)
_OUTPUT_WORDS_IN_CHINESE = ("输出", "格式", "回复", "回答", "返回", "表", "模板", "报告")
_NUMBER = r"(?:\d+|five|ten|twenty)(?![\d.%-])"
_DEMAND = rf"(?:find|list|give|return|provide|generate|produce|suggest|collect) (?:exactly |at least )?{_NUMBER} \w"
_QUOTAS = {
    cue: re.compile(pattern)
    for cue, pattern in {
        "always ": f"always {_DEMAND}",
        "must ": f"must {_DEMAND}",
        "exactly ": f"exactly {_NUMBER} (?:sources|results|ideas|items|issues|articles|stories|examples|bugs)",
        "必": r"(?:必须|务必)(?:找|搜|列|给|提供|返回|生成|收集)[^\n。，]{0,5}?(?:\d+|[五十])\s?[条个篇项]",
    }.items()
}


def check(subject: Subject) -> Iterator[Fault]:
    if not subject.has_fields:
        return
    body = subject.body
    if not body.strip():
        yield Fault(
            EMPTY,
            _(
                "The skill has no instructions, so an agent that picks it learns nothing. "
                "Write the steps below the fields."
            ),
        )
        return
    # Lowering can change a text's length, and with it the positions.
    lowered = subject.lowered[subject.frontmatter.body_start :] if len(subject.lowered) == len(subject.text) else body
    yield from _length(subject)
    yield from _script_steps(subject, lowered)
    if not any(word in lowered for word in (*_OUTPUT_WORDS, *_OUTPUT_WORDS_IN_CHINESE)):
        yield Fault(
            OUTPUT_FORM,
            _("Say what the answer should look like: a sentence, a table, a file. Otherwise it differs each time."),
        )
    quotas = (pattern.search(lowered) for cue, pattern in _QUOTAS.items() if cue in lowered)
    if quota := next((found for found in quotas if found and not subject.code_at(found.start())), None):
        message = _(
            "A fixed number makes the agent pad or invent when there is less to find. Say “up to”, and when to stop."
        )
        yield Fault(QUOTA, message, subject.in_file(*quota.span()))
    path = version_path_for(subject.frontmatter, subject.targets)
    if not subject.fields.get(*path):
        fix = Fix(_("Set version 1.0.0"), (SetField(path, "1.0.0"),), is_sure=False)
        yield Fault(
            NO_VERSION,
            _("Give the skill a version, so that stale copies on other machines can be told apart."),
            fix=fix,
        )


def _length(subject: Subject) -> Iterator[Fault]:
    body = subject.body
    lines, tokens = body.count("\n"), estimate_tokens(body) if len(body) > _MOST_TOKENS else 0
    if lines <= _MOST_LINES and tokens <= _MOST_TOKENS:
        return
    message = _(
        "The instructions are long ({lines:,} lines), and all of them are read on every use. "
        "Move details into references/."
    )
    largest = max(sections_of(body), key=lambda section: section.end - section.start, default=None)
    if not largest:
        yield Fault(LONG, message.format(lines=lines))
        return
    fix = move_section(
        subject.text,
        subject.frontmatter.body_start,
        largest,
        file_for(largest, subject.staged.files),
        usual_occasion(largest, body),
    )
    yield Fault(LONG, message.format(lines=lines), subject.in_file(largest.start, largest.content_start - 1), fix)


def _script_steps(subject: Subject, lowered: str) -> Iterator[Fault]:
    if not subject.commands:
        return
    first = subject.commands[0]
    span = subject.in_file(first.start, first.end)
    if with_input := next((command for command in subject.commands if command.arguments), None):
        at = subject.in_file(with_input.start, with_input.end)
        if not _SAYS_WHAT_TO_PASS.search(lowered):
            yield Fault(
                WHAT_TO_PASS,
                _("Say exactly what to pass to the script, or the agent may pass the user's whole sentence."),
                at,
            )
        if not _SAYS_MISSING.search(lowered):
            yield Fault(
                MISSING_INPUT, _("Say what to do when the user has not given the input, such as to ask for it."), at
            )
    if not _SAYS_FAILURE.search(lowered):
        yield Fault(
            FAILURE, _("Say what to do when the script fails: how often to retry, and what to fall back on."), span
        )
    if not subject.frontmatter.text("compatibility") and not _SAYS_NEEDS.search(lowered):
        yield Fault(NEEDS, _("Say in Compatibility what the script needs: its interpreter, packages and keys."), span)
    if not _SAYS_RELATIVE.search(lowered):
        yield Fault(
            RELATIVE,
            _("Say that the path is relative to the skill's folder. Agents start in the user's project."),
            span,
        )
