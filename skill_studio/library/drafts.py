"""Unsaved text, kept outside the skill so that it comes back after a crash."""

import contextlib
import json
import os
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.atomic import write_atomically
from skill_studio.app.folders import data_folder

FORMAT = 1


@dataclass(frozen=True)
class Draft:
    skill: Path
    name: str  # within the skill
    file: Path  # its real path
    text: str
    based_on: str  # the `fingerprint` of the file that was edited


def fingerprint(data: bytes) -> str:
    return f"{len(data)}-{zlib.crc32(data):08x}"


class Drafts:
    """The drafts of one running studio. Each is a file of its own, so two studios never share one."""

    def __init__(self) -> None:
        self._folder = data_folder() / "drafts"
        self._stores: dict[Path, Path] = {}

    def keep(self, draft: Draft) -> None:
        store = self._stores.setdefault(draft.file, self._folder / f"{os.urandom(8).hex()}.json")
        content: dict[str, object] = {"format": FORMAT, "process": os.getpid(), "written": time.time()}
        content |= {key: str(value) for key, value in vars(draft).items()}
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(store, json.dumps(content).encode(), new_mode=0o600)

    def drop(self, file: Path) -> None:
        if store := self._stores.pop(file, None):
            with contextlib.suppress(OSError):
                store.unlink()

    def leave(self, file: Path) -> None:
        """Let go of a draft without deleting it."""
        self._stores.pop(file, None)

    def take_abandoned(self) -> list[Draft]:
        """The drafts of studios that are no longer running, which are this studio's from now on."""
        found = [pair for store in self._folder.glob("*.json") if (pair := _read_abandoned(store))]
        taken = []
        # Of two drafts of one file the newer comes back now, and the older at the next launch.
        for _written, store, draft in sorted(found, key=lambda item: item[:2], reverse=True):
            if draft.file not in self._stores:
                self._stores[draft.file] = store
                taken.append(draft)
        return taken


def _read_abandoned(store: Path) -> tuple[float, Path, Draft] | None:
    """A file that is damaged, or that a later release wrote, is left where it is."""
    try:
        content = json.loads(store.read_bytes())
        if content["format"] != FORMAT or _is_running(content["process"], content["written"]):
            return None
        draft = Draft(
            Path(content["skill"]), content["name"], Path(content["file"]), content["text"], content["based_on"]
        )
        return content["written"], store, draft
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _is_running(process_id: int, written: float) -> bool:
    import psutil

    try:
        process = psutil.Process(process_id)
        # A process that started after the draft was written has only inherited the number.
        return process.create_time() <= written + 1 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
