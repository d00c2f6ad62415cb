"""Translation of user-facing text, for the window and the commands alike."""

import gettext
import os
import sys
from functools import cache

from skill_studio.app.folders import RESOURCES

# Each in its own words, so that it can be found from the other.
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
LANGUAGE_VARIABLE = "SKILL_STUDIO_LANGUAGE"


def language_for(locale_name: str) -> str:
    return "zh_CN" if locale_name.lower().startswith("zh") else "en"


@cache
def language() -> str:
    for name in (LANGUAGE_VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return language_for(value)
    if sys.platform == "win32":
        import ctypes
        import locale

        return language_for(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return "en"


def speak(code: str) -> None:
    """From now on, here and in the processes that the studio starts for itself."""
    os.environ[LANGUAGE_VARIABLE] = code
    language.cache_clear()


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    return gettext.translation("skill_studio", RESOURCES / "locale", [code], fallback=True)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a table for extraction; `_` translates it where it is shown."""
    return message
