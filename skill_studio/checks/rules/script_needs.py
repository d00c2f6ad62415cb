"""Packages and environment variables that a script needs, and that the skill never mentions."""

import re
from collections.abc import Iterator
from functools import cache

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.rules.scripts import script_files
from skill_studio.checks.subject import Subject
from skill_studio.skill.script_source import inline_metadata, package_name, required_imports, required_variables

PACKAGE = Rule(
    "undeclared-package",
    "A Python script imports a package that is in no PEP 723 block, requirements file or instruction. "
    "A hint if SKILL.md never names the script.",
    Severity.WARNING,
)
VARIABLE = Rule(
    "undeclared-variable",
    "A script needs an environment variable that the skill never mentions. Likewise.",
    Severity.WARNING,
)

_DECLARING = re.compile(
    r"(?i)(?:requirements[^/]*\.(?:txt|in)|pyproject\.toml|environment\.ya?ml|Pipfile|\.md|\.env\.\w+)$"
)
# "Handles user requests" declares nothing: a package counts in code, or just after a word such as "install".
_NAMES_PACKAGES = re.compile(
    r"`[^`\n]+`|(?:import |install|require|depend|needs|package|librar|compatibility:|\bpip|\buses|安装|依赖|需要"
    r"|库)(?:[^\n]*\n?){1,12}"
)
_MOST_DECLARING_FILES = 30


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9][a-z0-9_]*", text.lower().replace("-", "_")))


def check(subject: Subject) -> Iterator[Fault]:
    @cache
    def said() -> tuple[set[str], set[str]]:
        """Every word in the skill's documents, and those that stand where packages are named."""
        files = [file for file in subject.files[1:] if _DECLARING.search(file)][:_MOST_DECLARING_FILES]
        texts = {file: stored.text.lower() for file in files if (stored := subject.staged.stored(file))}
        prose = "\n".join([subject.lowered, *(text for file, text in texts.items() if file.lower().endswith(".md"))])
        lists = "\n".join(text for file, text in texts.items() if not file.lower().endswith(".md"))
        return _words(f"{prose}\n{lists}"), _words("\n".join([lists, *_NAMES_PACKAGES.findall(prose)]))

    told: set[str] = set()
    for file in sorted(script_files(subject), key=lambda file: file.rpartition("/")[2] not in subject.body):
        if not (stored := subject.staged.stored(file)) or not stored.text:
            continue
        least = None if file.rpartition("/")[2] in subject.body else Severity.HINT
        if file.endswith(".py"):
            own = {part.removesuffix(".py") for path in subject.staged.files for part in path.split("/")}
            declared = _words(inline_metadata(stored.text))
            for module, span in required_imports(stored.text).items():
                package, names = package_name(module), _words(f"{module} {package_name(module)}")
                if module not in own and module not in told and not names & declared and not names & said()[1]:
                    told.add(module)
                    message = _(
                        "The script needs the package {package}, and nothing says so. "
                        "Name it in Compatibility or in requirements.txt."
                    )
                    yield Fault(PACKAGE, message.format(package=package), span, file=file, least=least)
        for variable, span in required_variables(file, stored.text).items():
            if variable not in told and not _words(variable) & said()[0]:
                told.add(variable)
                message = _(
                    "The script needs the environment variable {name}, and nothing says so. Name it in Compatibility."
                )
                yield Fault(VARIABLE, message.format(name=variable), span, file=file, least=least)
