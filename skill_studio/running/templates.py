"""The commands that a SKILL.md shows, as forms: fixed words, and blanks for a person or a test case to fill."""

import re
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _, language
from skill_studio.running.command_shape import Blank, Template
from skill_studio.running.environment import secret_variable
from skill_studio.running.interpreters import is_script
from skill_studio.skill.commands import commands_in
from skill_studio.skill.description.parts import HAN
from skill_studio.skill.references import references_in

_MARKED = re.compile(r"<([^<>|\s][^<>]*)>|\{\{? ?([^{}\"':]+?) ?\}\}?|\$\{?(ARGUMENTS(?:\[\d\])?|\d|[A-Za-z_]\w*)\}?")
_WORD = re.compile(r"""(?:<[^<>|\s][^<>]*>|\{\{[^{}]*\}\}|"[^"]*"|“[^”]*”|'[^']*'|\S)+""")
_OPTIONAL = re.compile(r"""(?<!\S)\[[^\[\]"']*\](?:\.\.\.)?(?!\S)""")
_ENDS_COMMAND = re.compile(r"#.*|\|\|?|&&?|;|\d?>>?(?:&\d|\S*)|<<?-?(?:['\"]?\w+['\"]?)?")
_STAND_IN = re.compile(r"[A-Z][A-Z_]{2,}|.*[\u4e00-\u9fff].*")
_MOST_COMMANDS = 40


def templates_of(folder: Path, files: Sequence[str], body: str) -> tuple[Template, ...]:
    """The commands that the body shows, then every script on its own."""
    joined = re.sub(r"[ \t]*\\\n\s*", " ", body)
    commands = commands_in(joined, references_in(joined), set(files))[:_MOST_COMMANDS]
    shown = {
        (template.script, template.words): template
        for template in reversed([_template(c.script, c.arguments) for c in commands])
    }
    bare = (Template(file) for file in files if (file, ()) not in shown and is_script(folder, file))
    return *reversed(shown.values()), *sorted(bare, key=lambda template: template.script not in body)


def _template(script: str, arguments: str) -> Template:
    words: list[tuple[str | int, ...]] = []
    blanks: list[Blank] = []
    option = ""

    def blank(new: Blank) -> int:
        # One placeholder that is used twice is asked for once.
        if new not in blanks or not new.is_placeholder:
            blanks.append(new)
            return len(blanks) - 1
        return blanks.index(new)

    for raw in _WORD.findall(_OPTIONAL.sub("", arguments)):
        if _ENDS_COMMAND.fullmatch(raw):
            break
        lead = flag[0] if (flag := re.match(r"--?[\w-]+=", raw)) else ""
        rest, option = raw[len(lead) :], lead.rstrip("=") or option
        is_quoted = len(rest) > 1 and rest[0] + rest[-1] in ('""', "''", "“”")
        value, parts = rest[1:-1] if is_quoted else rest, list[str | int]([lead])
        if secret_variable(value) and not lead:
            parts.append(value)
        elif marks := list(_MARKED.finditer(value)):
            position = 0
            for mark in marks:
                name = mark[1] or mark[2] or (option if mark[3][0] in "A0123456789" and option else mark[3])
                parts += [value[position : mark.start()], blank(Blank(name))]
                position = mark.end()
            parts.append(value[position:])
        elif _STAND_IN.fullmatch(value) and not value.startswith("-"):
            parts.append(blank(Blank(option or value, "" if value.isascii() else value)))
        elif is_quoted:
            parts.append(blank(Blank(option or _("value"), value, is_placeholder=False)))
        else:
            parts.append(value)
        words.append(tuple(parts))
        option = raw if raw.startswith("-") and not lead else ""
    return Template(script, tuple(words), tuple(blanks), arguments, is_shown=True)


def with_a_sentence(template: Template, values: Sequence[str], arguments: Sequence[str]) -> list[str]:
    """The arguments as a careless agent passes them: the user's whole request where one value was meant."""

    def sentence(value: str) -> str:
        return (
            f"麻烦帮我看一下{value}，谢谢！"
            if HAN.search(value) or language() != "en"
            else f"Could you have a look at {value} for me, please?"
        )

    if template.blanks:
        return template.filled([sentence(values[0]), *values[1:]])
    *others, last = arguments if arguments and not arguments[-1].startswith("-") else [*arguments, "this"]
    return [*others, sentence(last)]


def split_arguments(typed: str) -> list[str]:
    """Split at spaces outside quotation marks. Nothing is expanded, and a backslash is only a backslash."""
    lexer = shlex.shlex(typed, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    lexer.whitespace += "\u3000"
    try:
        return list(lexer)
    except ValueError:
        message = _('The arguments have a quotation mark with no partner. Put text with an apostrophe inside "…".')
        raise StudioError(message) from None


def join_arguments(arguments: Iterable[str]) -> str:
    """Text that `split_arguments` turns back into these."""
    return " ".join(word if re.fullmatch(r"[\w@%+=:,./\\-]+", word) else shlex.quote(word) for word in arguments)
