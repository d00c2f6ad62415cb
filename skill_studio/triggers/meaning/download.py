"""Fetches the published files from the model hub, or from the mirror in HF_ENDPOINT."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.triggers.meaning import release

_ANSWER_SECONDS = 20


def download(folder: Path, progress: Callable[[int, int], None]) -> None:
    # The client reads these when it is imported. Xet would keep a second copy in a cache of its own.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import get_session, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"
    finished, total = 0, sum(file.size for file in release.FILES.values())

    class Reporter(tqdm):  # type: ignore[misc]
        monitor_interval = 0

        def __init__(self, **options: Any) -> None:
            super().__init__(initial=options.get("initial", 0), file=io.StringIO(), disable=True)

        def update(self, n: float = 1) -> None:
            self.n += n
            progress(min(finished + int(self.n), total), total)

    progress(0, total)
    for name, file in release.FILES.items():
        try:
            if not finished:
                # The client would keep trying an absent network for half a minute; this tries once.
                address = hf_hub_url(release.REPOSITORY, name, revision=release.REVISION, endpoint=endpoint)
                get_session().head(address, timeout=_ANSWER_SECONDS)
            hf_hub_download(
                release.REPOSITORY,
                name,
                revision=release.REVISION,
                local_dir=folder,
                cache_dir=folder / "cache",
                endpoint=endpoint,
                # The model is public, and a mirror has no business seeing the user's token.
                token=False,
                tqdm_class=Reporter,
            )
        # The client's failures share no base class, and change with the HTTP library under it.
        except Exception as error:
            message = _("Cannot download the meaning model from {address}: {cause}")
            raise StudioError(message.format(address=endpoint, cause=_first_cause(error))) from error
        finished += file.size
        progress(finished, total)


def _first_cause(error: BaseException) -> str:
    """The client wraps a refused connection or a 404 in paragraphs of advice about its own cache."""
    while error.__cause__:
        error = error.__cause__
    return str(error).strip().partition("\n")[0] or type(error).__name__
