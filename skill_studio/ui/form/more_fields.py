"""The rest of the fields: the spec's, the chosen targets' own, and whatever else the file has."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QScrollArea, QWidget

from skill_studio.app.i18n import _
from skill_studio.hosts.fields import FIELDS, Field, shape_at
from skill_studio.hosts.targets import Target
from skill_studio.skill.fields import Shape
from skill_studio.skill.yaml_tree import Kind
from skill_studio.ui.form.binding import Binding, FieldPath
from skill_studio.ui.form.chips import ChipsInput
from skill_studio.ui.form.inputs import ChoiceInput, LineInput
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    follow_in_tab_order,
    frame,
    label,
    line_edit,
    row,
    tooltip,
)

_ALWAYS = ("priority", "license", "compatibility")
_ELSEWHERE = ("name", "description", "allowed-tools", "metadata")
_MOST_ROWS = 100
_TALLEST = 230
_Rows = tuple[tuple[str, tuple[tuple[FieldPath, Shape], ...]], ...]  # each heading with its fields


class MoreFields(QScrollArea):
    def __init__(self, binding: Binding, workspace: Workspace, opener: QWidget) -> None:
        super().__init__()
        self._opener = opener
        binding.typing_ends.connect(self._add_metadata)
        self._binding = binding
        self._workspace = workspace
        self._rows: _Rows = ()
        self._inputs: list[LineInput | ChoiceInput | ChipsInput] = []
        self._new_metadata: tuple[QLineEdit, ...] = ()
        self._loaded_for: tuple[Sequence[Target], FieldPath] = (), ()
        self.setObjectName("more_fields")
        self.setProperty("look", "bare")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMaximumHeight(_TALLEST)
        self.hide()

    def sizeHint(self) -> QSize:
        return QSize(300, _TALLEST)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 52)

    def load(self, targets: Sequence[Target], version: FieldPath) -> None:
        self._loaded_for = targets, version
        rows = self._rows_for(targets, version)
        if rows != self._rows:
            self._rows = rows
            self._build()
        for field in self._inputs:
            field.load()

    def _rows_for(self, targets: Sequence[Target], version: FieldPath) -> _Rows:
        frontmatter = self._binding.head[1]
        taken = {version, *((key,) for key in _ELSEWHERE)}

        def section(heading: str, paths: list[FieldPath]) -> tuple[str, tuple[tuple[FieldPath, Shape], ...]]:
            new = [path for path in dict.fromkeys(paths) if path not in taken][:_MOST_ROWS]
            taken.update(new)
            return heading, tuple((path, shape_at(frontmatter, path)) for path in new)

        metadata = frontmatter.fields.get("metadata")
        if metadata and metadata.kind not in (Kind.MAP, Kind.NULL):
            taken.remove(("metadata",))
        common = section("", [(key,) for key in _ALWAYS])
        own = [section(target.title, [(key,) for key in target.fields if key != "version"]) for target in targets]
        others = section(_("Other fields in this file"), [(entry.key.text,) for entry in frontmatter.fields.entries])
        nested = section(
            _("Metadata"), [("metadata", entry.key.text) for entry in metadata.entries] if metadata else []
        )
        return common, nested, *(group for group in (others, *own) if group[1])

    def _build(self) -> None:
        form = QFormLayout()
        form.setContentsMargins(0, 0, 8, 4)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._inputs = []
        for index, (heading, fields) in enumerate(self._rows):
            if heading:
                form.addRow(label(heading, tone="muted", bold=True))
            for path, shape in fields:
                field = FIELDS.get(path[0]) if len(path) == 1 else None
                name = _(field.label) if field else path[-1]
                title = label(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 160))
                title.setToolTip(tooltip(".".join(path)))
                form.addRow(title, self._input(path, shape, name, field))
            if index == 1:
                form.addRow(label(), self._metadata_entry())
        scroll = self.verticalScrollBar().value()
        # The old page may be the one whose signal is being handled.
        if old := self.takeWidget():
            old.setParent(self)
            old.hide()
            old.deleteLater()
        page = frame("page", form)
        self.setWidget(page)
        follow_in_tab_order(self._opener, page)
        self.verticalScrollBar().setValue(scroll)

    def _input(self, path: FieldPath, shape: Shape, name: str, field: Field | None) -> QLayout:
        hint = _(field.help) if field and field.help else ""
        widget: LineInput | ChoiceInput | ChipsInput
        if shape is Shape.MAP:
            return row(button(_("Edit in the text"), lambda: self._reveal(path), look="quiet"), STRETCH)
        if shape in (Shape.WORDS, Shape.LIST):
            widget = ChipsInput(self._binding, path, name)
        elif shape is Shape.FLAG:
            widget = ChoiceInput(self._binding, path, name, {"true": _("Yes"), "false": _("No")})
        elif field and field.choices:
            widget = ChoiceInput(self._binding, path, name, {choice: choice for choice in field.choices})
        else:
            widget = LineInput(self._binding, path, name, hint)
        self._inputs.append(widget)
        widget.setToolTip(tooltip(hint))
        if isinstance(widget, ChoiceInput):
            return row(widget, ElidedLabel(hint), STRETCH)
        if field or not isinstance(widget, LineInput):
            return row(widget)
        remove = button("×", lambda: self._remove(path), look="quiet", name=_("Remove {item}").format(item=name))
        return row(widget, remove, spacing=2)

    def _metadata_entry(self) -> QLayout:
        key = line_edit(_("Name of the new metadata"), _("Name, such as author"), object_name="new_metadata_key")
        value = line_edit(_("Value of the new metadata"), _("Value"), object_name="new_metadata_value")

        def add() -> None:
            if self._add_metadata():
                self._new_metadata[0].setFocus()
            else:
                (value if key.text().strip() else key).setFocus()

        key.returnPressed.connect(add)
        value.returnPressed.connect(add)
        self._new_metadata = key, value
        return row(key, value, button(_("Add"), add), spacing=4)

    def _add_metadata(self) -> bool:
        key, value = [entry.text() for entry in self._new_metadata] or ["", ""]
        if not key.strip() or not value:
            return False
        for entry in self._new_metadata:
            entry.clear()
        self._binding.write(("metadata", key.strip()), value)
        self.load(*self._loaded_for)
        return True

    def _remove(self, path: FieldPath) -> None:
        self._binding.write(path, "")
        self.load(*self._loaded_for)

    def _reveal(self, path: FieldPath) -> None:
        frontmatter = self._binding.head[1]
        node = frontmatter.fields.get(*path)
        at = node.start if node else frontmatter.end
        self._workspace.reveal.emit(at, at)
