"""What `pack`, `import` and `install` share: how a refusal ends the command."""

from collections.abc import Callable

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.sharing.vetting import NeedsConsent, Unfit


def refusals_as_status(command: Callable[[list[str]], None]) -> Callable[[list[str]], int]:
    def main(words: list[str]) -> int:
        try:
            command(words)
        except Unfit as error:
            complain(str(error))
            return 1
        except NeedsConsent as error:
            raise StudioError(f"{error} {_('--replace replaces it, and keeps a snapshot in its history.')}") from None
        return 0

    return main
