"""Secret values: in the system's keyring, or where there is none in memory, until the studio closes."""

from skill_studio.app.folders import demo_folder

_SERVICE = "skill-studio"
_in_memory: dict[str, str] = {}


def keep_secret(account: str, value: str) -> bool:
    """False if it could be kept only in memory."""
    _in_memory[account] = value
    return _with_keyring("set_password", account, value)[0]


def kept_secret(account: str) -> str | None:
    """It may wait for the keyring to be unlocked."""
    return _in_memory.get(account) or _with_keyring("get_password", account)[1]


def forget_secret(account: str) -> None:
    _in_memory.pop(account, None)
    _with_keyring("delete_password", account)


def _with_keyring(operation: str, *arguments: str) -> tuple[bool, str | None]:
    if demo_folder():
        return False, None
    import keyring

    try:
        return True, getattr(keyring, operation)(_SERVICE, *arguments)
    except Exception:  # each system's backend fails in its own way
        return False, None
