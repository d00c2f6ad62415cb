"""Why a script failed, in a sentence with the remedy."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.running.needs import Missing
from skill_studio.running.runner import Ending, Outcome


class Cause(Enum):
    NO_PYTHON = auto()
    NO_PROGRAM = auto()
    PACKAGE = auto()
    VARIABLE = auto()
    NETWORK = auto()
    PERMISSION = auto()
    LINE_ENDS = auto()
    TIME_OUT = auto()
    ARGUMENTS = auto()
    INPUT = auto()
    OWN_FILES = auto()


@dataclass(frozen=True)
class Explanation:
    cause: Cause
    sentence: str
    missing: Missing = field(default_factory=Missing)
    variables: tuple[str, ...] = ()

    @property
    def could_not_run(self) -> bool:
        """The machine is at fault, so the run says nothing of the script."""
        return self.cause in (Cause.NO_PYTHON, Cause.NO_PROGRAM, Cause.PACKAGE, Cause.VARIABLE, Cause.NETWORK)


_NO_NETWORK = re.compile(
    r"Name or service not known|failure in name resolution|nodename nor servname|getaddrinfo|No address associated"
    r"|Network is unreachable|No route to host|Connection refused|NameResolutionError|ConnectionError|ConnectTimeout"
    r"|ProxyError|urlopen error|Could not resolve host|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|WinError 100[56]"
    r"|could not be reached|could not (?:reach|connect)|无法连接|网络不可用",
    re.IGNORECASE,
)
_LINE_ENDS = re.compile(r"\\r'|\^M|\r: (?:not found|invalid option|command not found)|pipefail\r|Illegal option -\r")
_PERMISSION = re.compile(r"Permission denied|PermissionError|EACCES|Access is denied|running scripts is disabled")
_ARGUMENTS = re.compile(
    r"(?im)^usage:|arguments are required|unrecognized arguments|No such option|Missing (?:argument|option)"
    r"|sys\.argv\[\d"
)
_NOT_FOUND = re.compile(r"(?m)(?:: line \d+|sh: \d+|^\S*sh): ([\w.-]+): (?:command )?not found$")
_NO_SUCH_FILE = re.compile(r"No such file|FileNotFoundError|ENOENT|cannot find the (?:file|path)")
MISSING_MODULE = re.compile(r"No module named '(\w+)[\w.]*'")
MENTIONS_PACKAGE = re.compile(r"(?i)module|import|package|install|depend|安装|依赖|模块")


def package_explanation(missing: Missing) -> Explanation:
    sentence = _("This Python lacks {packages}.").format(packages=", ".join(missing.all))
    if missing.undeclared:
        sentence += " " + _("Undeclared names are inferred from the script's imports, so check their spelling.")
    return Explanation(Cause.PACKAGE, sentence, missing)


def variable_explanation(names: tuple[str, ...]) -> Explanation:
    sentence = _("It reads {names}, which this skill has not been granted.").format(names=", ".join(names))
    return Explanation(Cause.VARIABLE, sentence, variables=names)


def explain(outcome: Outcome, said: str, script: Path, ungranted: list[str], needed: list[str]) -> Explanation | None:
    """`said` is the end of the output. `ungranted` are variables that it reads, `needed` those that it requires."""
    if outcome.ending is Ending.TIMED_OUT:
        sentence = _(
            "It was still running at the time limit. An agent would give up too: make it quicker, or raise the limit."
        )
        return Explanation(Cause.TIME_OUT, sentence)
    if outcome.ending is not Ending.EXITED:
        return None
    # A traceback quotes source lines, so only its last line says what was missing.
    complaint = said.rstrip().rpartition("\n")[2] if "Traceback" in said else said
    named = [name for name in ungranted if re.search(rf"\b{name}\b", complaint)]
    if variables := named or (needed if re.search(r"(?i)\b40[13]\b|unauthori|api.?key|token|密钥", complaint) else []):
        return variable_explanation(tuple(variables))
    if _LINE_ENDS.search(said) or (script.suffix in ("", ".sh", ".bash") and b"\r\n" in _start_of(script)):
        return Explanation(
            Cause.LINE_ENDS, _("The script has Windows line ends (CRLF), which a shell cannot read. Save it with LF.")
        )
    if _NO_NETWORK.search(complaint):
        sentence = _(
            "It could not reach the network. "
            "Check the address, the connection and any proxy; some agents have no network."
        )
        return Explanation(Cause.NETWORK, sentence)
    if program := _NOT_FOUND.search(said):
        sentence = _("It needs the program {name}. Install it, and name it under Compatibility.").format(
            name=program[1]
        )
        return Explanation(Cause.NO_PROGRAM, sentence)
    if _PERMISSION.search(complaint):
        sentence = _(
            "It was refused permission. Make what it runs executable, and let it write only where the user may."
        )
        return Explanation(Cause.PERMISSION, sentence)
    if "EOFError" in complaint:
        return Explanation(
            Cause.INPUT, _("It waits for typed input, which an agent cannot give. Take the value as an argument.")
        )
    if _ARGUMENTS.search(said):
        return Explanation(
            Cause.ARGUMENTS, _("It did not accept these arguments. Compare them with the command in SKILL.md.")
        )
    return None


def own_files_explanation(said: str, script: Path) -> Explanation | None:
    """For a failure when the script was started from another folder."""
    if not _NO_SUCH_FILE.search(said):
        return None
    remedies = {
        ".py": "Path(__file__).parent",
        ".js": "__dirname",
        ".cjs": "__dirname",
        ".mjs": "import.meta.dirname",
        ".ps1": "$PSScriptRoot",
    }
    sentence = _(
        "It looks for its files in the working folder, and agents start in the user's project. "
        "Build its paths from {remedy}."
    )
    return Explanation(Cause.OWN_FILES, sentence.format(remedy=remedies.get(script.suffix, '"$(dirname "$0")"')))


def sentence_verdict(outcome: Outcome, said: str) -> str:
    """What a run with a whole sentence in place of one value shows."""
    if outcome.succeeded:
        return _(
            "It took the whole sentence without complaint. If the output is nonsense, make it refuse such a value."
        )
    if "Traceback" in said or re.search(r"\n\s+at .*:\d+", said) or not said.strip():
        return _("It crashed on the sentence. Make it say what it wants instead, so that the agent can correct itself.")
    return _("It refused the sentence with a message. If that says what to pass, the agent can correct itself.")


def _start_of(script: Path) -> bytes:
    try:
        with script.open("rb") as file:
            return file.read(4096)
    except OSError:
        return b""
