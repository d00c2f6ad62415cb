"""What a script's source says that it needs."""

import re
import sys
from functools import lru_cache
from itertools import islice

Span = tuple[int, int]

# Only at the margin: an indented import is usually optional, or guarded with a message of its own.
_IMPORT = re.compile(
    r"^(?:from +(\w+)[\w.]* +import\b|import +([\w.]+(?: +as +\w+)?(?: *, *[\w.]+(?: +as +\w+)?)*))", re.M
)
_LONG_STRING = re.compile(r'"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'')
_INLINE_METADATA = re.compile(r"^# /// script$(?:\n#.*)+", re.MULTILINE)
_PACKAGES = {
    "bs4": "beautifulsoup4",
    "yaml": "PyYAML",
    "PIL": "Pillow",
    "cv2": "opencv-python",
    "sklearn": "scikit-learn",
    "docx": "python-docx",
    "pptx": "python-pptx",
    "fitz": "PyMuPDF",
    "dotenv": "python-dotenv",
    "jwt": "PyJWT",
    "dateutil": "python-dateutil",
    "skimage": "scikit-image",
    "Crypto": "pycryptodome",
    "serial": "pyserial",
    "git": "GitPython",
    "github": "PyGithub",
    "googleapiclient": "google-api-python-client",
    "attr": "attrs",
}
# In the standard library of a later Python than the one that may be running the studio.
_NEWER_MODULES = frozenset({"annotationlib", "compression"})
_NAME = r"([A-Z][A-Z0-9_]{2,})"
_KEY_NAME = r"([A-Z][A-Z0-9_]*(?:KEY|TOKEN|SECRET|PASSWORD))"
_PYTHON_VARIABLE = re.compile(
    rf"""environ\[["']{_NAME}["']\](?! *=[^=])|(?:environ\.get|getenv)\(["']{_KEY_NAME}["'](?:, *["']{{2}})?\)"""
)
_NODE_VARIABLE = re.compile(rf"process\.env\.{_KEY_NAME}\b")
_SHELL_VARIABLE = re.compile(rf"\$\{{{_NAME}:?\?|\$\{{?{_KEY_NAME}\b(?!:?[-=])")
_SHELLS_OWN = {
    "BASH_SOURCE",
    "BASH_REMATCH",
    "RANDOM",
    "SECONDS",
    "LINENO",
    "OSTYPE",
    "EUID",
    "UID",
    "IFS",
    "OPTARG",
    "OPTIND",
}
_MOST_VARIABLES = 200
_ALWAYS_SET = frozenset(
    {"HOME", "PATH", "USER", "PWD", "SHELL", "LANG", "TEMP", "TMP", "TMPDIR", "APPDATA", "USERPROFILE", "LOCALAPPDATA"}
)


@lru_cache(maxsize=64)
def required_imports(source: str) -> dict[str, Span]:
    """The top-level modules outside the standard library that a Python script always imports."""
    code = _LONG_STRING.sub(lambda string: " " * len(string[0]), source)
    modules: dict[str, Span] = {}
    for found in _IMPORT.finditer(code):
        for module in [found[1]] if found[1] else re.findall(r"(?:^|,) *(\w+)", found[2]):
            if module not in sys.stdlib_module_names and module not in _NEWER_MODULES:
                modules.setdefault(module, found.span())
    return modules


def package_name(module: str) -> str:
    return _PACKAGES.get(module, module)


def inline_metadata(source: str) -> str:
    """The script's PEP 723 block, or ""."""
    return found[0] if "# /// script" in source and (found := _INLINE_METADATA.search(source)) else ""


def variables_read(file: str, source: str) -> list[str]:
    """Every environment variable that the script reads by name, needed or not."""
    if file.endswith(".py") or "python" in source[:80]:
        names = re.findall(r"""(?:environ\[|environ\.get\(|getenv\()\s*["'](\w+)["']""", source)
    elif file.endswith("js"):
        names = re.findall(r"""process\.env(?:\.|\[["'])(\w+)""", source)
    elif file.endswith(".ps1"):
        names = re.findall(r"(?i)\$env:(\w+)", source)
    else:
        own = set(re.findall(r"(\w+)=(?!\"?\$\{?\1\b)", source)) | set(
            re.findall(r"\b(?:for|read(?: -\w+)*) (\w+)", source)
        )
        names = [name for name in re.findall(rf"\$\{{?{_NAME}\b", source) if name not in own | _SHELLS_OWN]
    return [name for name in dict.fromkeys(names) if name not in _ALWAYS_SET]


def required_variables(file: str, source: str) -> dict[str, Span]:
    """The variables that the script cannot do without, and keys that it reads with no default."""
    pattern = _PYTHON_VARIABLE if file.endswith(".py") else _SHELL_VARIABLE if file.endswith("sh") else _NODE_VARIABLE
    if pattern is _PYTHON_VARIABLE and "environ" not in source and "getenv" not in source:
        return {}
    variables: dict[str, Span] = {}
    for found in islice(pattern.finditer(source), _MOST_VARIABLES):
        name, before = (
            next(filter(None, found.groups())),
            source[max(0, found.start() - 200) : found.start()].rpartition("\n")[2],
        )
        # Commented out, or only asked after.
        if (
            name in variables
            or name in _ALWAYS_SET
            or name.startswith("CLAUDE_")
            or re.match(r"\s*(?:#|//|if (?!not\b|!|\(!))", before)
        ):
            continue
        uses = (source[max(0, at.start() - 80) : at.end() + 12] for at in islice(re.finditer(name, source), 20))
        sets_it = (
            rf"""environ\[["']{name}["']\] *=[^=]|["']{name}["'] +in +os|\b{name}=|\b(?:read .*|for +)\b{name}\b"""
        )
        if not any(re.search(sets_it, use) for use in uses):
            variables[name] = found.span()
    return variables
