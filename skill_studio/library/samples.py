"""The user's own, editable copies of the sample skills."""

import os
from pathlib import Path

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.folders import SHIPPED_SAMPLES, data_folder
from skill_studio.app.i18n import _

FIRST_SAMPLE = "weather-check"


def samples_folder() -> Path:
    return data_folder() / "samples"


def copy_samples() -> Path:
    """Copy the samples that are not there yet. One that the user has edited is left alone."""
    folder = samples_folder()
    try:
        for sample in SHIPPED_SAMPLES.iterdir():
            if not (folder / sample.name).exists():
                _copy_writable(sample, folder / sample.name)
    except OSError as error:
        message = _("The samples could not be copied to {path}: {cause}.")
        raise StudioError(message.format(path=folder, cause=cause(error))) from None
    return folder


def _copy_writable(source: Path, copy: Path) -> None:
    """The installed files may be read-only, and installers add compiled files beside the scripts."""
    copy.mkdir(parents=True, exist_ok=True)
    for path in source.iterdir():
        if path.is_file():
            data = path.read_bytes()
            (copy / path.name).write_bytes(data)
            if data.startswith(b"#!"):
                os.chmod(copy / path.name, 0o755)
        elif path.name != "__pycache__":
            _copy_writable(path, copy / path.name)
