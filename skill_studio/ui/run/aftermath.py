"""Under a finished run: why it failed and the button that mends that, or what it made."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from skill_studio.app.i18n import _
from skill_studio.ui.run.session import Finished
from skill_studio.ui.widgets import button, label, row, set_tone, without_mnemonic

_MOST_BUTTONS = 3


class Aftermath(QFrame):
    remedy_chosen = Signal(str)  # "install", "python", "setup", "declare" or "line ends"
    file_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "banner")
        self._sentence = label(wrap=True)
        self._sentence.setObjectName("explanation")
        self._actions: list[Callable[[], object]] = []
        self._buttons = [button("", partial(self._press, index), look="small") for index in range(_MOST_BUTTONS)]
        layout = row(self._sentence, *self._buttons, margins=(10, 4, 6, 4), spacing=4)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_run(self, last: Finished | None, undeclared: tuple[str, ...] = ()) -> None:
        result = last.result if last else None
        if not last or not result:
            self.hide()
            return
        from skill_studio.running.explaining import Cause, sentence_verdict

        sentences, offers, explanation = [], list[tuple[str, Callable[[], object]]](), result.explanation
        remedies = {
            Cause.PACKAGE: (_("Install and run"), "install"),
            Cause.NO_PYTHON: (_("Get Python and run"), "python"),
            Cause.VARIABLE: (_("Grant…"), "setup"),
            Cause.TIME_OUT: (_("Set-up…"), "setup"),
            Cause.LINE_ENDS: (_("Write LF line ends"), "line ends"),
        }
        if last.attempt.surprise == "sentence" and result.outcome and not (explanation and explanation.could_not_run):
            sentences.append(sentence_verdict(result.outcome, result.outcome.last_words))
        elif explanation:
            sentences.append(explanation.sentence)
            if explanation.cause is Cause.PACKAGE:
                sentences.append(
                    _("They can be installed from the package index into the studio's cache, outside the skill.")
                )
            if remedy := remedies.get(explanation.cause):
                offers.append((remedy[0], partial(self.remedy_chosen.emit, remedy[1])))
        elif last.attempt.surprise == "folder" and result.succeeded:
            sentences.append(_("It works from another folder too."))
        if result.borrowed and not explanation:
            sentences.append(_("It has packages that the studio installed. The agent's Python will need them too."))
            if undeclared:
                offers.append((_("Declare them"), partial(self.remedy_chosen.emit, "declare")))
        if result.made:
            sentences.append(
                _("It made or changed: {files}").format(files=", ".join(result.made[:8]) + "…" * (len(result.made) > 8))
            )
            offers += [
                (_("Open {file}").format(file=file.rpartition("/")[2][:20]), partial(self.file_chosen.emit, file))
                for file in result.made
            ]
        self._actions = [action for _title, action in offers]
        for index, each in enumerate(self._buttons):
            each.setVisible(index < len(offers))
            each.setText(without_mnemonic(offers[index][0]) if index < len(offers) else "")
        self._sentence.setText(" ".join(sentences))
        set_tone(self, "warning" if explanation else "")
        self.setVisible(bool(sentences))

    def _press(self, index: int) -> None:
        self._actions[index]()
