"""A field of several items, shown as chips."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.skill.fields import shown_items, split_items
from skill_studio.ui.flow_layout import FlowLayout
from skill_studio.ui.form.binding import Binding, FieldPath
from skill_studio.ui.popups import Suggestions
from skill_studio.ui.widgets import button, line_edit

_MOST_SHOWN = 40
_WIDEST_CHIP = 220


class ChipsInput(QWidget):
    def __init__(self, binding: Binding, path: FieldPath, name: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.path = path
        self.items: tuple[str, ...] = ()
        self._binding = binding
        self._chips: list[QWidget] = []
        self.setObjectName(".".join(path))
        self._entry = line_edit(_("Add to {field}").format(field=name), _("+ Add"))
        self._entry.setProperty("look", "chip")
        self._entry.setFixedWidth(self.fontMetrics().horizontalAdvance("x" * 13))
        self._entry.editingFinished.connect(self._add)
        binding.typing_ends.connect(self._add)
        if suggestions:
            completer = Suggestions(QStringListModel(list(suggestions), self), self, _("Suggestions"))
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            # Queued, because the entry takes the chosen text only after this signal.
            completer.activated.connect(self._add, Qt.ConnectionType.QueuedConnection)
            self._entry.setCompleter(completer)
        self._flow = FlowLayout()
        self._flow.addWidget(self._entry)
        self.setLayout(self._flow)
        self.setMinimumWidth(self._entry.width() * 2)
        self.setFocusProxy(self._entry)
        self.setAccessibleName(name)

    def load(self) -> None:
        self._entry.clear()
        items = shown_items(self._binding.head[1].fields.get(*self.path))
        if items == self.items:
            return
        self.items = items
        for old in self._chips:
            if old.hasFocus():
                self._entry.setFocus()
            old.hide()
            old.deleteLater()
        for widget in (*self._chips, self._entry):
            self._flow.removeWidget(widget)
        self._chips = [self._chip(index, item) for index, item in enumerate(items[:_MOST_SHOWN])]
        previous = self._entry.previousInFocusChain()
        for widget in (*self._chips, self._entry):
            self._flow.addWidget(widget)
            if previous and previous.window() is widget.window():
                QWidget.setTabOrder(previous, widget)
            previous = widget

    def _chip(self, index: int, item: str) -> QWidget:
        text = self.fontMetrics().elidedText(item, Qt.TextElideMode.ElideMiddle, _WIDEST_CHIP)
        rest = self.items[:index] + self.items[index + 1 :]
        chip = button(f"{text}  ×", lambda: self._write(rest), look="chip", name=_("Remove {item}").format(item=item))
        chip.installEventFilter(self._binding)
        return chip

    def _add(self) -> None:
        added = tuple(item for item in dict.fromkeys(split_items(self._entry.text())) if item not in self.items)
        self._entry.clear()
        if added:
            self._write(self.items + added)

    def _write(self, items: tuple[str, ...]) -> None:
        self._binding.write(self.path, items)
        self.load()
