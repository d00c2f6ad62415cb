"""`skill-studio download-model`."""

import argparse
import sys
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.triggers.meaning import store


def main(words: list[str]) -> int:
    description = _("Install the model for the meaning level of the trigger estimate: a download of {size} MB.")
    parser = argparse.ArgumentParser(
        "skill-studio download-model", description=description.format(size=store.DOWNLOAD_MEGABYTES)
    )
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help=_("take it from a folder with the published files, or with another machine's installed copy"),
    )
    parser.add_argument("--progress-lines", action="store_true", help=_('print only "DONE TOTAL" lines, in bytes'))
    options = parser.parse_args(words)

    ensure_model(options.source, options.progress_lines)
    if not options.progress_lines:
        print(_("The meaning model is installed in {folder}").format(folder=store.model_folder()))
    return 0


def ensure_model(source: Path | None, as_lines: bool) -> None:
    try:
        store.check()
    except StudioError:
        _install(source, as_lines)


def _install(source: Path | None, as_lines: bool) -> None:
    on_terminal = not as_lines and sys.stderr.isatty()

    def show(done: int, total: int) -> None:
        if as_lines:
            print(done, total, flush=True)
        elif on_terminal:
            text = _("{done} of {total} MB").format(done=round(done / 1e6), total=round(total / 1e6))
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    try:
        store.install(source, show)
    finally:
        if on_terminal:
            print(file=sys.stderr)
