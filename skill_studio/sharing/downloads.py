"""Fetching the zip behind an address: its own, or that of a repository on GitHub."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from skill_studio.app import limits
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.library.contents import require_within_limits
from skill_studio.skill.names import is_skill_file

_SECONDS = 20
_MOST_SLASHES_IN_A_BRANCH = 3
_PAGE = re.compile(r"/([^/]+)/([^/]+?)(?:\.git)?(?:/(?:tree|blob)/(.+?))?/?")


@dataclass(frozen=True)
class Download:
    address: str
    name: str  # for a skill that has no folder of its own in it
    inner: str | None = None  # in a repository: the folder that was meant


def is_address(source: str) -> bool:
    return bool(re.match(r"(?i)https?://|(?:www\.)?github\.com/", source.strip()))


def shown_address(source: str) -> str:
    """Without a password or a token that it may carry."""
    return re.sub(r"(?<=//)[^/]*@|[?#].*", "", source.strip())


def downloads_for(source: str) -> Iterator[Download]:
    """What the address may mean, likeliest first. Any host may have GitHub's layout, as its Enterprise servers do."""
    address = source.strip() if "://" in source else f"https://{source.strip()}"
    parts = urlsplit(address)
    page, is_github = _PAGE.fullmatch(unquote(parts.path)), parts.hostname in ("github.com", "www.github.com")
    is_file = parts.path.lower().endswith((".zip", ".skill"))
    if page and page[3] and is_file:
        yield Download(address.replace("/blob/", "/raw/", 1), Path(unquote(parts.path)).stem)
    elif not (page and (is_github or page[3])):
        yield Download(address, Path(unquote(parts.path)).stem)
    if page and not is_file:
        steps = (page[3] or "HEAD").split("/")
        steps = steps[:-1] if len(steps) > 1 and is_skill_file(steps[-1]) else steps
        # Nothing in the address says where the branch's name ends.
        for cut in range(1, min(len(steps), _MOST_SLASHES_IN_A_BRANCH + 1) + 1):
            path = quote(f"/{page[1]}/{page[2]}/archive/{'/'.join(steps[:cut])}.zip")
            yield Download(f"{parts.scheme}://{parts.netloc}{path}", page[2], "/".join(steps[cut:]))


def fetch(source: str, file: Path, progress: Progress) -> Download:
    import requests

    shown, trouble = shown_address(source), ""
    try:
        for download in downloads_for(source):
            with requests.get(download.address, stream=True, timeout=_SECONDS) as response:
                if not response.ok:
                    trouble = trouble or _refusal(response.status_code, response.reason)
                    continue
                length = response.headers.get("Content-Length", "")
                progress.begin(int(length) if length.isdecimal() else 0)
                with file.open("wb") as output:
                    for piece in response.iter_content(64 * limits.KB):
                        require_within_limits(shown, 0, max(progress.total, progress.done + len(piece)))
                        progress.step(output.write(piece))
            if zipfile.is_zipfile(file):
                return download
            trouble = trouble or _("it is a page, and not a zip file or a repository")
    except requests.exceptions.SSLError:
        trouble = _("its certificate is not trusted")
    except requests.Timeout:
        trouble = _("the server did not answer in time")
    except ValueError:
        trouble = _("it is not a valid address")
    except requests.RequestException:
        trouble = _("the server cannot be reached, or the connection broke")
    except OSError as error:
        trouble = cause(error)
    raise StudioError(_("{address} could not be fetched: {cause}.").format(address=shown, cause=trouble))


def _refusal(status: int, reason: str) -> str:
    if status == 404:
        return _("nothing is there, or it is private (404)")
    return _("the server answered {status}").format(status=f"{status} {reason}".strip())
