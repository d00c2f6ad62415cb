"""The variables that a script is given: what any program needs to start, and what the user grants."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import IS_BUNDLED
from skill_studio.app.i18n import _

_NEEDED = frozenset(
    """
    PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE TMPDIR TEMP TMP
    XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME PYENV_ROOT PYENV_VERSION
    HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY
    SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE USERNAME HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA
    PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PSMODULEPATH OS NUMBER_OF_PROCESSORS PROCESSOR_ARCHITECTURE
    """.split()  # noqa: SIM905
)
# Live output, in UTF-8 under any code page, and no __pycache__ left in the skill.
_PYTHON = {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": "1"}
_SECRET_NAME = re.compile(
    r"KEY|TOKEN|SECRET|PASS|PWD|CREDENTIAL|AUTH|COOKIE|SESSION|PRIVATE|WEBHOOK|DSN|(?:^|_)PAT$", re.IGNORECASE
)
_SECRET_VALUE = re.compile(r"://[^/@\s]+:[^/@\s]+@|^[\w+=-][\w+=/-]{15,}$")


@dataclass(frozen=True)
class Granted:
    values: Mapping[str, str] = field(default_factory=dict, repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)  # the values that are masked in output


def is_always_given(name: str) -> bool:
    return name.upper() in _NEEDED or name.startswith("LC_") or name in _PYTHON


def looks_secret(name: str, value: str = "") -> bool:
    return bool(_SECRET_NAME.search(name) or _SECRET_VALUE.search(value))


def secret_variable(argument: str) -> str:
    """The name, if the whole argument is one such as $API_KEY. Its value then comes from the grants, and no box."""
    found = re.fullmatch(r"\$\{?([A-Z][A-Z0-9_]*)\}?", argument)
    return found[1] if found and looks_secret(found[1]) else ""


def granted_from_environment(names: Iterable[str]) -> Granted:
    values = {}
    for name in names:
        if name not in os.environ:
            # NAME=VALUE is an easy slip, and the value must not be repeated.
            message = _(
                "The variable {name} is not set, so it cannot be passed on. Set it first, and give only its name."
            )
            raise StudioError(message.format(name=name.partition("=")[0]))
        values[name] = os.environ[name]
    return Granted(values, tuple(value for name, value in values.items() if looks_secret(name, value)))


def script_environment(granted: Granted) -> dict[str, str]:
    needed = {name: value for name, value in os.environ.items() if is_always_given(name)}
    return needed | {"PATH": users_path()} | dict(granted.values) | _PYTHON


def users_path() -> str:
    """PATH without the studio's own virtual environment, whose packages the agent's Python will not have."""
    own = (
        os.path.realpath(os.path.dirname(sys.executable)) if sys.prefix != sys.base_prefix and not IS_BUNDLED else None
    )
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    # A relative entry would find programs inside the skill, since that is where scripts start.
    return os.pathsep.join(folder for folder in folders if os.path.isabs(folder) and os.path.realpath(folder) != own)
