"""Which model to ask, where, and with which key. A key goes only to the address that it belongs to."""

import json
import os
import re
from dataclasses import dataclass, field, replace
from functools import cache
from urllib.parse import urlsplit

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import RESOURCES, config_folder, demo_folder
from skill_studio.app.i18n import _
from skill_studio.app.json_store import read_store, update_store
from skill_studio.app.secrets import forget_secret, keep_secret, kept_secret

FORMAT = 1
PROTOCOLS = ("openai", "anthropic")
COMMAND_LINE_VARIABLE = "SKILL_STUDIO_API_KEY"


@dataclass(frozen=True)
class Provider:
    title: str
    protocol: str
    address: str
    variable: str = ""  # where its users keep their key


@dataclass(frozen=True)
class Connection:
    protocol: str
    address: str
    model: str
    key: str = field(default="", repr=False, compare=False)

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(r"localhost|::1|127(?:\.\d+){3}", urlsplit(self.address).hostname or ""))

    @property
    def title(self) -> str:
        return _("{model} at {host}").format(model=self.model, host=self.host)


@cache
def providers() -> list[Provider]:
    return [Provider(**entry) for entry in json.loads((RESOURCES / "providers.json").read_bytes())]


def tidy_address(typed: str, protocol: str) -> str:
    """The base of the API, however much of an endpoint's address was pasted."""
    try:
        parts = urlsplit(typed.strip())
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise StudioError(_("The address must start with http:// or https:// and name a server."))
    if parts.username is not None or parts.query:
        raise StudioError(_("The address must not hold a password or a key. Give the key on its own."))
    path = re.sub(r"/(?:chat/completions|messages|models)$", "", parts.path.rstrip("/"))
    needs_version = not path.endswith("/v1") if protocol == "anthropic" else not path
    return f"{parts.scheme}://{parts.netloc.lower()}{path}{'/v1' * needs_version}"


def variable_for(address: str) -> str:
    """The provider's usual variable, if it is set and this is that provider's own server."""
    own = (each.variable for each in providers() if urlsplit(each.address)[:2] == urlsplit(address)[:2])
    return next((name for name in own if os.environ.get(name) and not demo_folder()), "")


def with_key(connection: Connection) -> Connection:
    """It may wait for the keyring to be unlocked."""
    key = (
        connection.key
        or kept_secret(_account(connection.address))
        or os.environ.get(variable_for(connection.address), "")
    )
    return replace(connection, key=key.strip())


def saved_connection() -> Connection | None:
    """Without its key."""
    stored = read_store(config_folder() / "connection.json")
    protocol, address, model = (stored.get(name) for name in ("protocol", "address", "model"))
    if protocol in PROTOCOLS and isinstance(address, str) and isinstance(model, str) and model:
        return Connection(protocol, address, model)
    return None


def save_connection(connection: Connection) -> bool:
    """False if its key could be kept only in memory."""
    values = {"protocol": connection.protocol, "address": connection.address, "model": connection.model}
    update_store(config_folder() / "connection.json", FORMAT, values)
    return not connection.key or keep_secret(_account(connection.address), connection.key)


def forget_connection(connection: Connection) -> None:
    forget_secret(_account(connection.address))
    update_store(config_folder() / "connection.json", FORMAT, {"model": ""})


def connection_from_options(protocol: str | None, address: str | None, model: str | None) -> Connection:
    if not protocol and not address:
        if not (saved := saved_connection()):
            raise StudioError(_("No model is set up. Give --provider and --model, or set one up in the window."))
        return with_key(replace(saved, model=model or saved.model))
    if not model:
        raise StudioError(_("Name the model with --model."))
    protocol = protocol or PROTOCOLS[0]
    address = address or next(each.address for each in providers() if each.protocol == protocol)
    return with_key(
        Connection(protocol, tidy_address(address, protocol), model, os.environ.get(COMMAND_LINE_VARIABLE, ""))
    )


def _account(address: str) -> str:
    return f"model key for {address}"
