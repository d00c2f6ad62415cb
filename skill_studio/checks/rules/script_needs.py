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
_MOST_DECLARING_FILES = 100


def check(subject: Subject) -> Iterator[Fault]:
    @cache
    def said() -> str:
        files = [file for file in subject.files[1:] if _DECLARING.search(file)][:_MOST_DECLARING_FILES]
        return "\n".join(
            [subject.lowered, *(stored.text.lower() for stored in map(subject.staged.stored, files) if stored)]
        )

    def is_said(word: str, also: str = "") -> bool:
        pattern = re.compile(rf"(?<![a-z0-9]){re.escape(word.lower()).replace('_', '[-_]')}(?![a-z0-9])")
        return bool(pattern.search(also.lower()) or pattern.search(said()))

    told: set[str] = set()
    for file in sorted(script_files(subject), key=lambda file: file.rpartition("/")[2] not in subject.body):
        if not (stored := subject.staged.stored(file)) or not stored.text:
            continue
        least = None if file.rpartition("/")[2] in subject.body else Severity.HINT
        if file.endswith(".py"):
            own = {part.removesuffix(".py") for path in subject.staged.files for part in path.split("/")}
            declared = inline_metadata(stored.text)
            for module, span in required_imports(stored.text).items():
                package = package_name(module)
                if module not in own | told and not is_said(module, declared) and not is_said(package, declared):
                    told.add(module)
                    message = _(
                        "The script needs the package {package}, and nothing says so. "
                        "Name it in Compatibility or in requirements.txt."
                    )
                    yield Fault(PACKAGE, message.format(package=package), span, file=file, least=least)
        for variable, span in required_variables(file, stored.text).items():
            if variable not in told and not is_said(variable):
                told.add(variable)
                message = _(
                    "The script needs the environment variable {name}, and nothing says so. Name it in Compatibility."
                )
                yield Fault(VARIABLE, message.format(name=variable), span, file=file, least=least)
