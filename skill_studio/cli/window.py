"""`skill-studio [PATH...]`: the only command that loads Qt."""

import gc
from pathlib import Path

from skill_studio import __version__
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.system_libraries import missing_libraries_message, require_a_screen
from skill_studio.library.discovery import folder_of


def main(words: list[str]) -> int:
    # The parser costs start-up time, and plain paths do not need it.
    paths = _parsed(words) if any(word.startswith("-") for word in words) else [Path(word) for word in words]
    folders = [folder_of(path) for path in paths]
    require_a_screen()
    # Starting makes many objects and no garbage. The window turns collection on again.
    gc.disable()
    try:
        from skill_studio.ui.application import open_window
    except ImportError as error:
        if message := missing_libraries_message():
            raise StudioError(message) from error
        raise
    return open_window(folders, missing_libraries_message)


def _parsed(words: list[str]) -> list[Path]:
    import argparse

    commands = {
        "check": _("Say what would keep skills from working."),
        "set": _("Change one field, and nothing else."),
        "trigger": _("Estimate which skill a phrase would load."),
        "test": _("Run skills' saved phrases and regression cases."),
        "run": _("Run one of a skill's scripts."),
        "download-model": _("Fetch the model that lets the estimate understand paraphrases."),
    }
    listing = "\n".join(f"  {name:<16}{summary}" for name, summary in commands.items())
    parser = argparse.ArgumentParser(
        "skill-studio",
        description=_("Open the Skill Studio window."),
        epilog=_("commands (each has its own --help):") + f"\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    parser.add_argument("--version", action="version", version=f"skill-studio {__version__}")
    paths: list[Path] = parser.parse_args(words).paths
    return paths
