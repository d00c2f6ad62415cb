"""The variables that a script is given: what any program needs to start, and what the user grants."""

import os
import sys
from collections.abc import Iterable

from skill_studio.app.errors import StudioError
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


def script_environment(granted: Iterable[str] = ()) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name.upper() in _NEEDED or name.startswith("LC_")}
    variables["PATH"] = users_path()
    for name in granted:
        if name not in os.environ:
            raise StudioError(_("The variable {name} is not set, so it cannot be passed on.").format(name=name))
        variables[name] = os.environ[name]
    return variables | _PYTHON


def users_path() -> str:
    """PATH without the studio's own virtual environment, whose packages the agent's Python will not have."""
    own = os.path.realpath(os.path.dirname(sys.executable)) if sys.prefix != sys.base_prefix else None
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    # A relative entry would find programs inside the skill, since that is where scripts start.
    return os.pathsep.join(folder for folder in folders if os.path.isabs(folder) and os.path.realpath(folder) != own)
