"""The packages that a Python script needs, declared or only imported, and which of them a Python lacks."""

import json
import re
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.library.files import TextFile, read_bytes, read_text_file
from skill_studio.library.saving import save_in_skill
from skill_studio.skill.script_source import inline_metadata, package_name, required_imports
from skill_studio.skill.stored_text import decode

REQUIREMENTS = "requirements.txt"
_MOST_MODULES = 50
# Run by the user's Python, which may be much older than the studio's.
_PROBE = """
import importlib.metadata as metadata, importlib.util, json, platform, sys
def version(name):
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None
packages, modules = json.loads(sys.argv[1])
found = [module for module in modules if importlib.util.find_spec(module)]
print(json.dumps([{name: version(name) for name in packages}, found, platform.python_version()]))
"""


@dataclass(frozen=True)
class Needs:
    declared: tuple[str, ...]  # requirements, as PEP 508 has them
    imported: tuple[str, ...]  # top-level modules


@dataclass(frozen=True)
class Missing:
    declared: tuple[str, ...] = ()
    undeclared: tuple[str, ...] = ()

    @property
    def all(self) -> tuple[str, ...]:
        return *self.declared, *self.undeclared


def needs_of(skill: Path, script: str) -> Needs:
    """The script's own, with those of the skill's modules that it imports."""
    path = skill / script
    declared = _inline_requirements(source_of(path))
    for folder in dict.fromkeys([path.parent, skill]):
        lines = (
            re.sub(r"(?:^|\s)#.*|\s--hash.*|\\$", "", line).strip()
            for line in source_of(folder / REQUIREMENTS).split("\n")
        )
        declared += lines
    imported: dict[str, None] = {}
    sources = [path]
    for source in sources:
        for module in required_imports(source_of(source)):
            if not is_own_module(skill, script, module):
                imported[module] = None
            elif (own := path.parent / f"{module}.py") not in sources and len(sources) < _MOST_MODULES:
                sources.append(own)
    # A line such as --index-url would let a skill choose where packages come from.
    return Needs(tuple(dict.fromkeys(line for line in declared if line[:1].isalnum())), tuple(imported))


def is_own_module(skill: Path, script: str, module: str) -> bool:
    folders = ((skill / script).parent, skill)
    return any((folder / name).exists() for folder in folders for name in (f"{module}.py", module))


def missing_from(python: str, needs: Needs, environment: Mapping[str, str]) -> Missing:
    """Asks that Python what it has. Nothing of the skill's is imported."""
    from packaging.requirements import InvalidRequirement, Requirement
    from packaging.utils import canonicalize_name

    requirements = {}
    for line in needs.declared:
        try:
            requirements[line] = Requirement(line)
        except InvalidRequirement:
            continue
    if not requirements and not needs.imported:
        return Missing()
    question = json.dumps([[each.name for each in requirements.values()], needs.imported])
    try:
        with tempfile.TemporaryDirectory() as nowhere:
            answer = subprocess.run(
                [python, "-c", _PROBE, question],
                cwd=nowhere,
                env=environment,
                capture_output=True,
                timeout=20,
                check=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        versions, found, version = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        return Missing()
    that_python = {"python_full_version": version, "python_version": ".".join(version.split(".")[:2])}
    declared = [
        line
        for line, each in requirements.items()
        if (not each.marker or each.marker.evaluate(that_python))
        and not (versions[each.name] and each.specifier.contains(versions[each.name], prereleases=True))
    ]
    names = {canonicalize_name(each.name) for each in requirements.values()}
    # A declared package may well bring a module of another name with it.
    unexplained = [module for module in needs.imported if module not in found and not declared]
    undeclared = [
        package_name(module) for module in unexplained if canonicalize_name(package_name(module)) not in names
    ]
    return Missing(tuple(declared), tuple(undeclared))


def declare(skill: Path, packages: tuple[str, ...]) -> None:
    path = skill / REQUIREMENTS
    file = read_text_file(path) if path.exists() else TextFile.of(path, b"")
    old = file.stored.text
    new = "".join(f"{package}\n" for package in packages if package not in old.split())
    save_in_skill(skill, REQUIREMENTS, file, old + ("\n" if old and not old.endswith("\n") else "") + new)


def source_of(path: Path) -> str:
    try:
        return decode(read_bytes(path, limits.TEXT_FILE_BYTES)).text
    except StudioError:
        return ""


def _inline_requirements(source: str) -> list[str]:
    if not (block := inline_metadata(source)):
        return []
    import tomllib

    lines = block.split("\n")[1:]
    closing = max((index for index, line in enumerate(lines) if line == "# ///"), default=len(lines))
    try:
        listed = tomllib.loads("\n".join(line[2:] for line in lines[:closing])).get("dependencies", [])
    except tomllib.TOMLDecodeError:
        return []
    return [line for line in listed if isinstance(line, str)] if isinstance(listed, list) else []
