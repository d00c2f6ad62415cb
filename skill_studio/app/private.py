"""The one list of files that stay where they are: secrets, and what tools leave behind."""

import re

# They can be huge, and nothing in them is the author's.
TOOL_FOLDERS = frozenset(
    {".git", ".hg", ".svn", "node_modules", "__pycache__", "__MACOSX", "site-packages", ".venv", ".tox"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache", ".Trash", "$RECYCLE.BIN"}
)
TOOL_FILES = frozenset({".DS_Store", "Thumbs.db", "desktop.ini", ".git"})
_SECRET_FILE = re.compile(
    r"(?:^|/)(?:\.env[^/]*|[^/]*\.(?:env|pem|key|crt|cer|p12|pfx|jks|keystore)|id_(?:rsa|dsa|ecdsa|ed25519)"
    r"|\.netrc|\.npmrc|\.pypirc|\.ssh|\.aws|\.kube|\.gnupg|\.git-credentials|\.pgpass|\.htpasswd"
    r"|(?:credentials|token|secrets?|client_secret[^/]*|service[_-]?account[^/]*)\.(?:json|pickle))(?:/|$)",
    re.IGNORECASE,
)


def is_private(relative_path: str) -> bool:
    return bool(_SECRET_FILE.search(relative_path))


def is_litter(relative_path: str) -> bool:
    """What a tool or a system left behind, an earlier package of the skill included."""
    *folders, name = relative_path.split("/")
    is_made = (
        name.startswith("._")
        or name.endswith((".pyc", ".swp", ".swo", "~"))
        or (not folders and name.endswith(".skill"))
    )
    return is_made or name in TOOL_FILES or not TOOL_FOLDERS.isdisjoint(folders)
