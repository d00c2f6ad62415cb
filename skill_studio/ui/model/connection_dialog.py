"""Choosing a model, and proving that it can do the job."""

import contextlib
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.llm import connections
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model
from skill_studio.llm.trials import prove
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.waiting import patiently
from skill_studio.ui.widgets import STRETCH, button, choice, label, line_edit, row, set_tone

Answer = TypeVar("Answer")


class ConnectionDialog(Dialog):
    def __init__(self, parent: QWidget, tell: Callable[[str, str], object]) -> None:
        saved, providers = connections.saved_connection(), connections.providers()
        self._saved, self._tell = saved, tell
        others = {
            "openai": _("Another server that speaks as OpenAI does"),
            "anthropic": _("Another server that speaks as Anthropic does"),
        }
        self._provider = choice(_("Provider"), {each.address: each.title for each in providers} | others, "provider")
        self._address = line_edit(_("Address"), "https://…/v1", object_name="address")
        self._key = line_edit(_("Key"), object_name="key")
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._model = QComboBox(editable=True)
        self._model.setObjectName("model")
        self._model.setAccessibleName(_("Model"))
        self._status = label(_("The test sends one made-up request, and none of your skills."), tone="muted", wrap=True)
        self._status.setObjectName("connection_status")
        models = row(self._model, button(_("List the models"), self._list_models))
        models.setStretch(0, 1)
        form = QFormLayout()
        for field in (self._provider, self._address, self._key):
            form.addRow(label(field.accessibleName()), field)
        form.addRow(label(_("Model")), models)
        forget = [button(_("Forget it and its key"), self._forget)] if saved else []
        actions = row(button(_("Test the connection"), self._test), STRETCH, *forget)
        super().__init__(parent, _("Set up a model"), _("Save"), form, actions, self._status, act=self._save)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 85)
        self._follow_provider()
        if saved:
            preset = self._provider.findData(saved.address)
            self._provider.setCurrentIndex(preset if preset >= 0 else self._provider.findData(saved.protocol))
            self._address.setText(saved.address)
            self._model.setCurrentText(saved.model)
        self._provider.currentIndexChanged.connect(self._follow_provider)
        self._address.textChanged.connect(self._describe_key)
        for edit in (self._address.textEdited, self._key.textEdited, self._model.editTextChanged):
            edit.connect(self._status.clear)
        self._describe_key()

    def _follow_provider(self) -> None:
        chosen = self._provider.currentData()
        self._address.setText("" if chosen in connections.PROTOCOLS else chosen)
        # A key that was typed for one provider must not go to the next.
        self._key.clear()
        self._model.clear()

    def _describe_key(self) -> None:
        try:
            connection = self._typed()
        except StudioError:
            return
        if variable := connections.variable_for(connection.address):
            hint = _("Leave it empty to use {variable}").format(variable=variable)
        elif self._saved and self._saved.address == connection.address:
            hint = _("Leave it empty to keep the one in the keyring, if any")
        else:
            hint = _("A local server usually needs none") if connection.is_local else _("Kept in the system's keyring")
        self._key.setPlaceholderText(hint)

    def _typed(self) -> Connection:
        chosen = self._provider.currentData()
        protocol = next((each.protocol for each in connections.providers() if each.address == chosen), chosen)
        address = connections.tidy_address(self._address.text(), protocol)
        return Connection(protocol, address, self._model.currentText().strip(), self._key.text().strip())

    def _with_a_model(self) -> Connection:
        if not (connection := self._typed()).model:
            raise StudioError(_("Choose a model, or type its name."))
        return connection

    def _ask(
        self, typed: Callable[[], Connection], question: Callable[[Model], Answer], take: Callable[[Answer], str]
    ) -> None:
        try:
            connection = typed()
            text = _("Asking {host}…").format(host=connection.host)
            said = take(
                patiently(self, text, lambda progress: question(Model(connections.with_key(connection), progress)))
            )
            tone = "good"
        except StudioError as error:
            said, tone = str(error), "error"
        self._status.setText(said)
        set_tone(self._status, tone)

    def _list_models(self) -> None:
        def take(names: list[str]) -> str:
            typed = self._model.currentText()
            self._model.clear()
            self._model.addItems(names)
            self._model.setCurrentText(typed or self._model.currentText())
            return ngettext("The server has {count} model.", "The server has {count} models.", len(names)).format(
                count=len(names)
            )

        self._ask(self._typed, Model.names_of_models, take)

    def _test(self) -> None:
        self._ask(self._with_a_model, prove, lambda _nothing: "✓ " + _("It answers, and can load a skill."))

    def _save(self) -> None:
        connection = self._with_a_model()
        if not patiently(self, _("Saving…"), lambda _progress: connections.save_connection(connection)):
            self._tell(_("This system has no keyring, so the values last only until the studio closes."), "warning")

    def _forget(self) -> None:
        if saved := self._saved:
            with contextlib.suppress(StudioError):
                patiently(self, _("Saving…"), lambda _progress: connections.forget_connection(saved))
            self.reject()
