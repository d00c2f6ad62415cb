"""The choice of command, and a box for each of its blanks."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.ui.flow_layout import FlowLayout
from skill_studio.ui.widgets import follow_in_tab_order, frame, label, line_edit, row, tooltip

if TYPE_CHECKING:
    from skill_studio.running.command_shape import Template

_LONGEST_LABEL = 24


class CommandForm(QWidget):
    submitted = Signal()
    rebuilt = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._skill: Path | None = None
        self._templates: Sequence[Template] = ()
        self._typed: dict[tuple[Path | None, str, str], str] = {}  # by skill, script and label
        self._boxes: list[QLineEdit] = []
        self._is_simple = False
        self.choice = QComboBox()
        self.choice.setObjectName("script")
        self.choice.setAccessibleName(_("Script"))
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.choice.setMaximumWidth(230)
        self._flow = FlowLayout()
        self.setLayout(self._flow)
        self.choice.currentIndexChanged.connect(self._build)

    @property
    def template(self) -> "Template | None":
        return self._templates[self.choice.currentIndex()] if self._templates else None

    @property
    def values(self) -> list[str]:
        return [box.text() for box in self._boxes]

    def arguments(self, values: Sequence[str]) -> list[str]:
        from skill_studio.running.templates import split_arguments

        assert self.template
        if not self.template.words:
            return split_arguments(values[0])
        for box, value in zip(self._boxes, values, strict=True):
            if not value.strip():
                box.setFocus()
                raise StudioError(_("Fill in “{name}” first.").format(name=box.accessibleName()))
        return self.template.filled(values)

    def focus_first(self) -> None:
        (self._boxes[0] if self._boxes else self.choice).setFocus()

    def offer(self, skill: Path | None, templates: "Sequence[Template]") -> None:
        if (skill, templates) == (self._skill, self._templates):
            return
        script = self.template.script if self.template and skill == self._skill else ""
        index = self.choice.currentIndex()
        self._skill, self._templates = skill, templates
        with QSignalBlocker(self.choice):
            self.choice.clear()
            self.choice.addItems([self._title(template) for template in templates])
            if templates[index : index + 1] and templates[index].script == script:
                self.choice.setCurrentIndex(index)
        self._show_choice()
        self.choice.view().setMinimumWidth(self.choice.view().sizeHintForColumn(0) + 24)
        self._build()

    def set_simple(self, simple: bool) -> None:
        self._is_simple = simple
        self._show_choice()
        for index, template in enumerate(self._templates):
            self.choice.setItemText(index, self._title(template))

    def choose_script(self, script: str) -> None:
        if self.template and self.template.script != script:
            self.choice.setCurrentIndex(
                next((n for n, each in enumerate(self._templates) if each.script == script), self.choice.currentIndex())
            )

    def restore(self, template: "Template", values: Sequence[str]) -> None:
        if template not in self._templates:
            raise StudioError(_("That command is no longer in the skill."))
        self.choice.setCurrentIndex(self._templates.index(template))
        for box, value in zip(self._boxes, values, strict=True):
            box.setText(value)

    def resizeEvent(self, _event: object) -> None:
        self._fit()

    def _show_choice(self) -> None:
        """One command is no choice, and the script typed by hand is not for simple mode."""
        shown = [each for each in self._templates if each.is_shown] or self._templates
        if self.choice.parent():
            self.choice.setVisible(not self._is_simple or len(shown) > 1)

    def _title(self, template: "Template") -> str:
        name = re.sub(r"[_-]+", " ", Path(template.script).stem).capitalize() if self._is_simple else template.script
        several = sum(other.script == template.script for other in self._templates) > 1
        detail = template.shown[:60] if template.words else _("(type the arguments)")
        return f"{name} {detail}" if several and not template.is_first_of(self._templates) else name

    def _build(self) -> None:
        while item := self._flow.takeAt(0):
            if old := item.widget():
                old.setParent(None)
                old.deleteLater()
        self._boxes = []
        if not (template := self.template):
            return
        self.choice.setToolTip(tooltip(f"{template.script} {template.shown}"))
        if not template.words:
            self._add_box("", _("Arguments"), "", "arguments")
        for number, blank in enumerate(template.blanks):
            is_ready = not blank.is_placeholder
            self._add_box(blank.label, blank.sample, blank.sample if is_ready else "", f"blank_{number}")
        self.rebuilt.emit()
        self._fit()
        follow_in_tab_order(self.choice, self)

    def _add_box(self, title: str, hint: str, start: str, object_name: str) -> None:
        assert self.template
        key = self._skill, self.template.script, f"{object_name} {title}"
        box = line_edit(title or hint, hint, object_name=object_name)
        box.setText(self._typed.get(key, start))
        box.textChanged.connect(lambda text: self._typed.update({key: text}))
        box.returnPressed.connect(self.submitted)
        box.setMinimumWidth(36)
        self._boxes.append(box)
        holder = frame("", row(*([label(title[:_LONGEST_LABEL], tone="muted")] if title else []), box, spacing=5))
        self._flow.addWidget(holder)
        holder.show()

    def _fit(self) -> None:
        """The boxes share the width, as many in a line as fit."""
        across = max(1, min(len(self._boxes), self.width() // 170))
        titles = self.findChildren(QLabel)
        widest = max((title.fontMetrics().horizontalAdvance(title.text()) + 2 for title in titles), default=0)
        for title in titles:
            title.setMinimumWidth(widest if across == 1 else title.fontMetrics().horizontalAdvance(title.text()) + 2)
        for box in self._boxes:
            if holder := box.parentWidget():
                holder.setFixedWidth((self.width() - 6 * (across - 1)) // across)
