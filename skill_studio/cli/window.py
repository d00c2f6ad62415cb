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
    paths, is_demo = _parsed(words) if any(word.startswith("-") for word in words) else ([*map(Path, words)], False)
    if not is_demo:
        return _open([folder_of(path) for path in paths])
    from skill_studio.library.demo import demo_home

    with demo_home():
        return _open([])


def _open(folders: list[Path]) -> int:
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


def _parsed(words: list[str]) -> tuple[list[Path], bool]:
    import argparse

    commands = {
        "check": _("Say what would keep skills from working."),
        "set": _("Change one field, and nothing else."),
        "trigger": _("Estimate which skill a phrase would load."),
        "test": _("Run skills' saved phrases and regression cases."),
        "run": _("Run one of a skill's scripts."),
        "pack": _("Make one file of a skill, to upload or send."),
        "import": _("Bring in skills from elsewhere. Nothing is run."),
        "install": _("Put a skill where an agent will find it."),
        "prepare-offline": _("Fetch all that the demo and the samples need, to use them without a network."),
        "download-model": _("Fetch the model that lets the estimate understand paraphrases."),
    }
    listing = "\n".join(f"  {name:<17}{summary}" for name, summary in commands.items())
    parser = argparse.ArgumentParser(
        "skill-studio",
        description=_("Open the Skill Studio window."),
        epilog=_("commands (each has its own --help):") + f"\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    parser.add_argument("--version", action="version", version=f"skill-studio {__version__}")
    parser.add_argument("--demo", action="store_true", help=_("a guided tour of throwaway samples, in large type"))
    options = parser.parse_args(words)
    if options.demo and options.paths:
        parser.error(_("--demo brings its own skills, and takes no PATH"))
    return options.paths, options.demo
