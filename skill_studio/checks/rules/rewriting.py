"""Text that an agent replaces or runs before its model sees it."""

import re
from collections.abc import Iterator
from itertools import islice

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import all_targets, listed
from skill_studio.hosts.tools import allows
from skill_studio.library.fixes import Fix, replacing
from skill_studio.skill.edits import Edit
from skill_studio.skill.fields import shown_items
from skill_studio.skill.placeholders import ARGUMENT, SHELL_COMMAND, SKILL_FOLDER

IN_CODE = Rule(
    "argument-in-code",
    "`$1` in a program would be replaced by a word that the user typed. "
    "A hint unless the program is awk or the skill takes arguments.",
    repair="Writes `$(1)` in awk, and `${1}` in a shell script.",
)
PRICE = Rule(
    "price-becomes-argument", "`$2.50` in prose would be replaced likewise.", repair=r"Writes `\$2.50`, when asked."
)
COMMAND = Rule("command-in-text", "`` !`command` `` is run first. A hint if it is meant and allowed.")
UNFILLED = Rule(
    "placeholder-not-filled", "A placeholder reaches a target's model as it is. A warning if no chosen target fills it."
)

# Nobody passes more arguments than this, so $100 is safe.
_MOST_ARGUMENTS = 20
_MOST_LOOKED_AT = 1_000
_IN_AWK = re.compile(r"\b[gmn]?awk\b(?:[^'\n|]|'[^'\n]{0,12}')*'([^']*)$")
_AFTER_A_PRICE = re.compile(r"[.,]\d|[-–+/%元]|美元| (?:a|an|per|each|million|billion|or (?:less|more))\b")
_BEFORE_A_PRICE = re.compile(r"(?i)(?:\b(?:fee|costs?|price|pay|under|over|budget)\b|价格|费用|预算)[^\n.]{0,12}$")
_SHELL_SCRIPT = re.compile(r"#!|\w+\(\) *\{|\blocal |^\s*\w+=\"?\$\d", re.MULTILINE)


def check(subject: Subject) -> Iterator[Fault]:
    if "$" in subject.body:
        yield from _arguments(subject)
    if "!" in subject.body:
        yield from _commands(subject)
    yield from _unfilled(subject)


def _arguments(subject: Subject) -> Iterator[Fault]:
    body, kinds = subject.body, dict[str, list[re.Match[str]]]()
    takes_arguments = "$ARGUMENTS" in body or any(map(subject.fields.get, ("argument-hint", "arguments")))
    for found in islice(ARGUMENT.finditer(body), _MOST_LOOKED_AT):
        if found[2] and int(found[2]) < _MOST_ARGUMENTS and (kind := _kind(subject, found, takes_arguments)):
            kinds.setdefault(kind, []).append(found)
    agents = listed(target for target in all_targets().values() if "arguments" in target.substitutes)

    def writing(matches: list[re.Match[str]], form: str, is_sure: bool) -> Fix:
        edits = [Edit(*subject.in_file(*found.span()), form.replace("N", found[2])) for found in matches]
        return replacing(_("Write {word}").format(word=edits[0].text), subject.text, edits, is_sure)

    for kind, matches in kinds.items():
        first, span = matches[0][0], subject.in_file(*matches[0].span())
        if kind == "price":
            message = _("{agents} can replace {text} here with a word that the user typed. Write \\{text} to keep it.")
            yield Fault(PRICE, message.format(agents=agents, text=first), span, writing(matches, "\\$N", False))
            continue
        message = _(
            "{agents} replace {text} in this code with a word that the user typed. "
            "Write it another way, or move it to a script."
        )
        fix = (
            writing(matches, "$(N)", True)
            if kind == "awk"
            else writing(matches, "${N}", False)
            if kind == "shell"
            else None
        )
        affects = None if kind == "awk" or takes_arguments else frozenset[str]()
        yield Fault(IN_CODE, message.format(agents=agents, text=first), span, fix, affects=affects)


def _kind(subject: Subject, found: re.Match[str], takes_arguments: bool) -> str:
    """What the $N belongs to: "price", "awk", "shell" or "code"; "" if it is meant as the user's argument."""
    body, at = subject.body, found.start()
    code = subject.code_at(at)
    is_price = (
        _AFTER_A_PRICE.match(body, found.end())
        or _BEFORE_A_PRICE.search(body[max(0, at - 30) : at])
        or int(found[2]) > 9
    )
    if not code:
        return "price" if is_price or not takes_arguments else ""
    before = body[max(code.start, at - 400) : at]
    line = before.rpartition("\n")[2]
    if program := _IN_AWK.search(before):
        # In one of awk's own strings, $(1) would be printed as it is.
        return "code" if program[1].count('"') % 2 else "awk"
    if re.search(r"\b(?:sed|perl|SELECT|WHERE)\b", line):
        return "code"
    if is_price and code.detail not in ("bash", "sh", "shell", "zsh"):
        return "price"
    if code.detail not in ("bash", "sh", "shell", "zsh", ""):
        return "code"
    if _SHELL_SCRIPT.search(body, code.start, min(code.end, code.start + 2000)):
        return "shell"
    return "" if takes_arguments else "code"


def _commands(subject: Subject) -> Iterator[Fault]:
    tools, told = shown_items(subject.fields.get("allowed-tools")), False
    for found in islice(SHELL_COMMAND.finditer(subject.body), _MOST_LOOKED_AT):
        command, span = (found[1] or found[2] or "").strip(), subject.in_file(*found.span())
        code = subject.code_at(found.start())
        if found[1] and code and code.kind == "Code":
            message = _(
                "Claude Code takes this ! and backtick for a command, runs it, and drops the skill if it fails. "
                "Reword it."
            )
            yield Fault(COMMAND, message, span)
        elif command and not allows(tools, command):
            message = _(
                "Claude Code runs “{command}” before it reads the skill, and drops the skill unless that is allowed. "
                "Add it to the tools."
            )
            yield Fault(COMMAND, message.format(command=command[:80]), span)
        elif not told:
            told = True
            message = _(
                "Claude Code runs “{command}” before it reads the skill. Other agents see only the command's text."
            )
            yield Fault(COMMAND, message.format(command=command[:80]), span, affects=frozenset())


def _unfilled(subject: Subject) -> Iterator[Fault]:
    agents = [target for target in subject.targets if target.id != "spec"]
    at = subject.body.find("$ARGUMENTS")
    places = {"arguments": (at, at + len("$ARGUMENTS"))} if at >= 0 else {}
    if "SKILL_DIR}" in subject.body or "{baseDir}" in subject.body:
        places |= {found[0]: found.span() for found in reversed(list(SKILL_FOLDER.finditer(subject.body)))}
    for placeholder, (start, end) in places.items():
        if deaf := [target for target in agents if placeholder not in target.substitutes]:
            message = _(
                "{agents} will not fill in {text}; the model sees it as it is. Say in words what it stands for."
            )
            yield Fault(
                UNFILLED,
                message.format(agents=listed(deaf), text=subject.body[start:end]),
                subject.in_file(start, end),
                affects=frozenset(target.id for target in deaf),
                least=Severity.WARNING if deaf == agents else None,
            )
