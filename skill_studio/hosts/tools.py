"""What `allowed-tools` really does in each agent, and how its entries are spelt."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from skill_studio.app.i18n import N_, _
from skill_studio.hosts.targets import Target, listed

_EFFECTS = {
    "pre-approves": N_("{agents}: these tools run without asking. Others are not forbidden; the user is asked first."),
    "pre-approves-own-names": N_("{agents}: the command line pre-approves them, by its own names such as shell."),
    "ignores": N_("{agents}: the list is ignored."),
    "other-key": N_("{agents}: this list is ignored. It reads allowedTools, under More fields."),
    "lists": N_("{agents}: it reads the list, with plain program names such as python3."),
    "": N_("{agents}: no effect is documented."),
}
_TOOLS = ("Bash", "Read", "Write", "Edit", "Grep", "Glob", "WebFetch", "WebSearch", "Task", "Skill", "NotebookEdit")
_PROGRAMS = re.compile(
    r"python[\d.]*|py|pip3?|uvx?|node|np[mx]|pnpm|yarn|bun|deno|sh|zsh|pwsh|git|gh|curl|wget|jq|docker|make"
)


def tools_effects(targets: Sequence[Target]) -> list[str]:
    agents = [target for target in targets if target.id != "spec"]
    return [
        _(sentence).format(agents=listed(alike))
        for effect, sentence in _EFFECTS.items()
        if (alike := [target for target in agents if target.tools == effect])
    ]


def claude_spelling(tool: str) -> str:
    """The entry as Claude Code would need it, which for a good entry is the entry itself."""
    if _PROGRAMS.fullmatch(tool):
        return f"Bash({tool}:*)"
    name, bracket, pattern = tool.replace("（", "(").replace("）", ")").partition("(")
    proper = next((known for known in _TOOLS if known.lower() == name.lower()), None)
    return proper + bracket + pattern.replace("：*", ":*") if proper else tool


def allows(tools: Iterable[str], command: str) -> bool:
    """Whether any entry could cover a command, of which only the first word may be known. Doubt counts as yes."""
    entries = (claude_spelling(tool).removesuffix(")").partition("(") for tool in tools)
    return any(
        name.lower() in ("bash", "shell", "*") and _could_match(pattern, command) for name, _bracket, pattern in entries
    )


def pre_approves(tools: Iterable[str], words: Sequence[str]) -> bool:
    """Whether an entry surely covers this whole command. Doubt counts as no."""
    for name, _bracket, pattern in (claude_spelling(tool).removesuffix(")").partition("(") for tool in tools):
        spelt = re.sub(r"(?:\$\{\w+_SKILL_DIR\}|\{baseDir\}|(?<!\S)\.)/", "", re.sub(r":\*$", " *", pattern or "*"))
        if name.lower() in ("bash", "shell") and any(fnmatchcase(" ".join(words) + end, spelt) for end in ("", " ")):
            return True
    return False


def _could_match(pattern: str, command: str) -> bool:
    start = re.split(r"[*$]", pattern.replace(":*", " *"))[0].removeprefix("./")
    start, command = (
        start + " " * ("*" not in pattern and "$" not in pattern and bool(pattern)),
        command.removeprefix("./") + " ",
    )
    return command.startswith(start) or start.startswith(command)
