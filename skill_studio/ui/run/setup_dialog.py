"""What a skill's scripts run with: the Python, the time limit, and the variables that they are granted."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout, QGridLayout, QLineEdit, QSpinBox, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.running.environment import looks_secret
from skill_studio.running.interpreters import pythons_for
from skill_studio.running.setups import Setup, setup_of
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.widgets import button, label, line_edit, row

# For each variable: None to revoke it, or else a value (None for the studio's own) and whether that is secret.
Decisions = dict[str, tuple[str | None, bool] | None]


class SetupDialog(Dialog):
    def __init__(self, parent: QWidget, skill: Path, read: Sequence[str], seconds: int) -> None:
        self._setup: Setup = setup_of(skill)
        self._rows: dict[str, tuple[QCheckBox, QLineEdit, QCheckBox]] = {}
        self._python = QComboBox()
        self._python.setObjectName("python")
        self._python.setAccessibleName(_("Python"))
        self._python.addItem(_("The one on PATH, as an agent would find it"), "")
        for python in dict.fromkeys([*pythons_for(skill), *filter(None, [self._setup.python])]):
            self._python.addItem(shorten(Path(python)), python)
        self._python.setCurrentIndex(self._python.findData(self._setup.python))
        self._seconds = QSpinBox(minimum=1, maximum=86_400, value=seconds, suffix=_(" s"))
        self._seconds.setObjectName("time_limit")
        self._seconds.setAccessibleName(_("Time limit"))
        self._seconds.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        pythons = row(self._python, button(_("Other…"), self._browse))
        pythons.setStretch(0, 1)
        form = QFormLayout()
        form.addRow(label(_("Python")), pythons)
        form.addRow(label(_("Time limit")), self._seconds)
        self._grid = QGridLayout()
        self._other = line_edit(
            _("Another variable's name"), _("Another variable's name"), object_name="another_variable"
        )
        note = _(
            "Scripts get only what any program needs to start, and the variables ticked here. "
            "Values are kept in the system's keyring, and secret ones are masked in output."
        )
        parts = form, label(_("Variables"), bold=True), label(note, tone="muted", wrap=True), self._grid
        super().__init__(
            parent,
            _("Set-up of {name}").format(name=skill.name),
            _("OK"),
            *parts,
            row(self._other, button(_("Add"), self._add_other)),
            act=self._decide,
        )
        self.setMinimumWidth(600)
        for name in dict.fromkeys([*self._setup.grants, *read]):
            self._add_row(name)
        self.python, self.seconds = self._setup.python, seconds
        self.decisions: Decisions = {}

    def _add_row(self, name: str) -> None:
        grant = self._setup.grants.get(name)
        granted, secret = QCheckBox(name), QCheckBox(_("Secret"))
        granted.setChecked(grant is not None)
        secret.setChecked(grant.secret if grant else looks_secret(name))
        hint = (
            _("As stored")
            if grant and grant.typed
            else _("As in the studio's environment")
            if name in os.environ
            else _("Value")
        )
        value = line_edit(_("Value of {name}").format(name=name), hint, object_name=f"value_of_{name}")
        modes = (QLineEdit.EchoMode.Normal, QLineEdit.EchoMode.Password)
        value.setEchoMode(modes[secret.isChecked()])
        secret.toggled.connect(lambda on: value.setEchoMode(modes[on]))
        value.textEdited.connect(lambda: granted.setChecked(True))
        self._rows[name] = granted, value, secret
        for place, widget in enumerate(self._rows[name]):
            self._grid.addWidget(widget, len(self._rows), place)

    def _add_other(self) -> None:
        name = self._other.text().strip()
        if re.fullmatch(r"\w+", name) and name not in self._rows:
            self._add_row(name)
            self._rows[name][0].setChecked(True)
            self._rows[name][1].setFocus()
            self._other.clear()

    def _browse(self) -> None:
        if program := QFileDialog.getOpenFileName(
            self, _("Choose a Python"), options=QFileDialog.Option.DontResolveSymlinks
        )[0]:
            self._python.addItem(shorten(Path(program)), program)
            self._python.setCurrentIndex(self._python.count() - 1)

    def _decide(self) -> None:
        self._add_other()
        self.python, self.seconds, self.decisions = self._python.currentData(), self._seconds.value(), {}
        for name, (granted, value, secret) in self._rows.items():
            old = self._setup.grants.get(name)
            if not granted.isChecked():
                self.decisions |= {name: None} if old else {}
            elif not (value.text() or name in os.environ or (old and old.typed)):
                raise StudioError(
                    _("{name} is not set in the studio's environment, so type its value.").format(name=name)
                )
            elif value.text() or not old or old.secret != secret.isChecked():
                self.decisions[name] = value.text() or None, secret.isChecked()
