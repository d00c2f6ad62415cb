"""One request to a model's server, retried as the providers document, and given up at once when it is cancelled."""

import json
import random
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

import requests

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.llm.connections import Connection
from skill_studio.running.masking import masked

_RETRIES = 2
_LONGEST_WAIT = 120
_TIME_LIMITS = (10, 180)  # to connect, and to answer


class CallFailed(StudioError):
    def __init__(self, message: str, status: int = 0, is_lasting: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.is_lasting = is_lasting  # other calls would fail in the same way


def exchange(
    connection: Connection, path: str, headers: Mapping[str, str], body: object, progress: Progress
) -> dict[str, Any]:
    """With no body it is a GET."""
    if not (connection.key.isascii() and connection.key.isprintable()):
        raise CallFailed(_("The key holds characters that no key has. Paste it again."), is_lasting=True)
    for attempt in range(_RETRIES + 1):
        backoff = min(0.5 * 2**attempt, 8) * random.uniform(0.75, 1)
        try:
            status, answer_headers, data = progress.abandonable(lambda: _send(connection, path, headers, body))
        except requests.RequestException as error:
            failure, wait = (
                _unanswered(connection, error),
                None if isinstance(error, requests.exceptions.SSLError) else backoff,
            )
        else:
            content = _parsed(data)
            # Some gateways report a failure under status 200.
            if status < 300 and isinstance(content, dict) and not content.get("error"):
                return content
            failure = _refusal(connection, status, content, data)
            wait = _wait_before_retry(connection, status, answer_headers, data, backoff)
            failure.is_lasting |= status == 429 and wait is None
        if wait is None or attempt == _RETRIES:
            break
        progress.pause(wait)
    raise failure


def _send(
    connection: Connection, path: str, headers: Mapping[str, str], body: object
) -> tuple[int, Mapping[str, str], bytes]:
    with requests.Session() as session:
        # A proxy cannot reach this machine's own server, and must not be handed its key.
        session.trust_env = not connection.is_local
        response = session.request(
            "GET" if body is None else "POST",
            connection.address + path,
            json=body,
            headers=dict(headers),
            auth=lambda request: request,  # or Requests would put a login from .netrc in the key's place
            allow_redirects=False,
            stream=True,
            timeout=_TIME_LIMITS,
        )
        with response:
            data = bytearray()
            for piece in response.iter_content(64 * limits.KB):
                data += piece
                if len(data) > limits.REPLY_BYTES:
                    raise CallFailed(
                        _("The reply is past the limit of {limit} MB.").format(limit=limits.REPLY_BYTES // limits.MB)
                    )
            return response.status_code, response.headers, bytes(data)


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _unanswered(connection: Connection, error: requests.RequestException) -> CallFailed:
    if isinstance(error, requests.exceptions.SSLError):
        message = _("The secure connection to {host} failed. Its certificate may not be trusted.")
    elif isinstance(error, requests.ReadTimeout):
        return CallFailed(_("{host} did not answer in time.").format(host=connection.host))
    elif "Connection aborted" in str(error) or isinstance(error, requests.exceptions.ChunkedEncodingError):
        return CallFailed(_("{host} dropped the connection.").format(host=connection.host))
    else:
        message = _("{host} cannot be reached. Is the server running, and the address right?")
    return CallFailed(message.format(host=connection.host), is_lasting=True)


def _refusal(connection: Connection, status: int, content: object, data: bytes) -> CallFailed:
    error = content.get("error", content) if isinstance(content, dict) else data[:2000].decode(errors="replace")
    said = str(error.get("message", error) if isinstance(error, dict) else error)
    if 300 <= status < 400:
        said = _("It points to another address, where the key is not sent. Give that address itself.")
    elif status < 300 and not isinstance(content, dict):
        said = _("That is not a model's reply. Is the address right?")
    elif status == 401 and not connection.key:
        said = _("No key was sent.") + " " + said
    message = _("{host} answered {status}: {reason}").format(
        host=connection.host, status=status, reason=" ".join(masked(said, [connection.key]).split())[:400]
    )
    return CallFailed(message, status, is_lasting=status in (401, 402, 403, 404, 405) or 300 <= status < 400)


def _wait_before_retry(
    connection: Connection, status: int, headers: Mapping[str, str], data: bytes, backoff: float
) -> float | None:
    asked, order = _retry_after(headers), headers.get("x-should-retry")
    # These two are about money, which no wait brings back.
    is_spent = status == 429 and (
        b"insufficient_quota" in data or (connection.protocol == "anthropic" and asked is None)
    )
    is_passing = (status in (408, 409, 429) or status >= 500) and not is_spent
    if not (order == "true" or (is_passing and order != "false")) or (asked or 0) > _LONGEST_WAIT:
        return None
    return backoff if asked is None else max(0, asked)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, read in (
        ("retry-after-ms", lambda text: float(text) / 1000),
        ("retry-after", float),
        ("retry-after", lambda text: parsedate_to_datetime(text).timestamp() - time.time()),
    ):
        try:
            return float(read(headers[name]))
        except (KeyError, ValueError):
            continue
    return None
