"""The form above the editor: a view of the frontmatter that needs no knowledge of YAML."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.hosts.fields import DESCRIPTION_LENGTH, FIELDS, USUAL_TOOLS, version_path_for
from skill_studio.skill.edits import line_number
from skill_studio.ui.form.binding import Binding
from skill_studio.ui.form.chips import ChipsInput
from skill_studio.ui.form.description_chips import DescriptionChips
from skill_studio.ui.form.inputs import DescriptionInput, LineInput
from skill_studio.ui.form.more_fields import MoreFields
from skill_studio.ui.form.standing_chips import StandingChips
from skill_studio.ui.form.target_menu import TargetMenu
from skill_studio.ui.notices import Notices
from skill_studio.ui.popups import show_popup
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    emphasise,
    follow_in_tab_order,
    frame,
    label,
    row,
    set_tone,
    tooltip,
)
from skill_studio.worker.messages import Report

if TYPE_CHECKING:
    from skill_studio.ui.form.questions import Questions

_WIDEST_NAME = 300


class FormPanel(QWidget):
    rename_requested = Signal()
    slip_fix_requested = Signal()
    repair_requested = Signal(str)  # for this target
    install_requested = Signal(str)

    def __init__(
        self, workspace: Workspace, library: Library, analysis: Analysis, mode: Mode, notices: Notices
    ) -> None:
        super().__init__()
        self._mode = mode
        self._workspace = workspace
        self.binding = binding = Binding(workspace, self)
        self._name = LineInput(binding, ("name",), _("Name"))
        self._name.setProperty("look", "title")
        emphasise(self._name, bold=True, scale=1.45)
        self._targets = TargetMenu(notices)
        self._rename = button(
            _("Rename"), self.rename_requested.emit, look="quiet", name=_("Rename the skill and its folder")
        )
        self._standings = StandingChips(self._targets, self.repair_requested.emit, self.install_requested.emit)
        self.description = DescriptionInput(binding)
        self._questions: Questions | None = None  # made when first shown
        self._ask = button("", mode.toggle_questions, look="quiet")
        self._ask.setObjectName("questions")
        self._coaching = DescriptionChips(self.description)
        self._tools_help = button("?", self._explain_tools, look="chip", name=_("What this list does in each agent"))
        self._count = label(tone="muted")
        self._count.setObjectName("description_count")
        self._tools = ChipsInput(binding, ("allowed-tools",), _("Tools"), USUAL_TOOLS)
        self._version = LineInput(binding, ("version",), _("Version"), _("none"))
        self._version.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self._more_button = button(_("More fields ▸"), self.toggle_more, look="quiet")
        self._more_button.setObjectName("more")
        self._more = MoreFields(binding, workspace, self._more_button)
        self._slip = label(wrap=True)
        self._slip.setObjectName("form_problem")
        self._fix_slip = button(_("Fix"), self.slip_fix_requested.emit, look="primary")
        self._show_me = button(_("Show me"), self._show_slip)
        self._slip_row = row(self._slip, self._show_me, self._fix_slip, margins=(10, 5, 6, 5))
        self._slip_row.setStretch(0, 1)
        self._slip_banner = frame("banner", self._slip_row)
        self._slip_banner.setProperty("tone", "warning")
        self._lay_out()
        self._follow_mode()

        mode.changed.connect(self._follow_mode)
        binding.changed.connect(self._load)
        binding.written.connect(self._follow_typing)
        analysis.reported.connect(self._take_report)
        workspace.switched.connect(self._load_targets)
        workspace.state_changed.connect(self._enable)
        library.disk_changed.connect(self._load_targets)
        self._targets.chosen.connect(lambda file: library.refresh((file,)))

    def focus_description(self) -> None:
        (self._questions if self._questions and self._mode.asks_questions else self.description).setFocus()

    def toggle_more(self) -> None:
        self._mode.choose(simple=False)
        self._more.setVisible(self._more.isHidden())
        self._more_button.setText(_("More fields ▸") if self._more.isHidden() else _("More fields ▾"))
        self._load()

    def _lay_out(self) -> None:
        hint = ElidedLabel(_("The agent reads only this when it chooses a skill."))
        tools_title, version_title = label(_("Tools"), bold=True), label(_("Version"), bold=True)
        tools_title.setToolTip(tooltip(_(FIELDS["allowed-tools"].help)))
        line_height = self.fontMetrics().height() + 12
        for title in (tools_title, version_title):
            title.setFixedHeight(line_height)
        self._tools.setContentsMargins(0, 2, 0, 0)
        tools_label = row(tools_title, self._tools_help, spacing=4)
        details = row(tools_label, self._tools, version_title, self._version, self._more_button)
        details.setStretchFactor(self._tools, 1)
        details.setAlignment(tools_label, Qt.AlignmentFlag.AlignTop)
        for widget in (version_title, self._version, self._more_button):
            details.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        heading = row(self._name, self._rename, STRETCH, self._targets, spacing=2)
        caption = row(label(_("Description"), bold=True), hint, STRETCH, self._ask, self._count)
        self._description = column(caption, self.description, self._coaching, spacing=5)
        self._details = frame("", details)
        self.setLayout(
            column(
                heading,
                self._standings,
                self._slip_banner,
                self._description,
                self._details,
                self._more,
                margins=(20, 6, 20, 2),
                spacing=5,
            )
        )

    def _follow_mode(self) -> None:
        simple, asks = self._mode.is_simple, self._mode.asks_questions
        if asks and not self._questions:
            from skill_studio.ui.form.questions import Questions

            self._questions = Questions(self.binding)
            self._description.addWidget(self._questions)
            follow_in_tab_order(self._ask, self._questions)
            self._questions.written.connect(self.description.load)
            self._questions.written.connect(self._follow_typing)
        if self._questions:
            self._questions.setVisible(asks)
        for widget in (self.description, self._coaching):
            widget.setVisible(not asks)
        for part in (self._targets, self._details):
            part.setVisible(not simple)
        if simple:
            self._more.hide()
            self._more_button.setText(_("More fields ▸"))
        self._name.setReadOnly(simple)
        self._ask.setText(_("As one text") if asks else _("As three questions"))
        self._load()

    def _load_targets(self) -> None:
        if self._workspace.skill:
            before = self._targets.targets
            self._targets.load(self._workspace.skill)
            if before != self._targets.targets:
                self._load()

    def _load(self) -> None:
        self.setVisible(self.binding.document is not None)
        if not self.binding.document:
            return
        text, frontmatter = self.binding.head
        self._name.setPlaceholderText(self.binding.document.skill.name)
        self._version.path = version_path_for(frontmatter, self._targets.targets)
        for field in (self._name, self.description, self._tools, self._version):
            field.load()
        if self._questions and self._mode.asks_questions:
            self._questions.load(self.description.value)
        if not self._more.isHidden():
            self._more.load(self._targets.targets, self._version.path)
        if frontmatter.slips:
            slip = frontmatter.slips[0]
            message = _("Line {line}: {problem} Until it is mended the form is locked, so that nothing is overwritten.")
            message = "{problem}" if self._mode.is_simple else message
            self._show_me.setVisible(not (self._mode.is_simple and slip.repair))
            self._slip.setText(message.format(line=line_number(text, slip.start), problem=slip.message))
            self._fix_slip.setVisible(slip.repair is not None)
        self._slip_banner.setVisible(bool(frontmatter.slips))
        self._follow_typing()
        self._enable()

    def _enable(self) -> None:
        document = self.binding.document
        editable = bool(document and not document.read_only_reason and not self.binding.head[1].slips)
        for field in (self._name, self.description, self._coaching, self._tools, self._version, self._more):
            field.setEnabled(editable)
        if self._questions:
            self._questions.setEnabled(editable)

    def _take_report(self, report: Report) -> None:
        self._standings.show_standings(report.standings)
        self._coaching.show_parts(report.answered)

    def _explain_tools(self) -> None:
        from skill_studio.hosts.tools import tools_effects

        effects = tools_effects(self._targets.targets) or [
            _("The spec leaves it to each agent. Choose one under Targets.")
        ]
        show_popup(
            self._tools_help,
            QPoint(0, self._tools_help.height() + 4),
            *(label(effect, wrap=True) for effect in effects),
        )

    def _follow_typing(self) -> None:
        name = self._name.text() or self._name.placeholderText()
        self._name.setFixedWidth(min(self._name.fontMetrics().horizontalAdvance(name) + 18, _WIDEST_NAME))
        length = len(self.description.value.strip())
        self._count.setText(f"{length:,} / {DESCRIPTION_LENGTH:,}")
        set_tone(self._count, "error" if length > DESCRIPTION_LENGTH else "muted")

    def _show_slip(self) -> None:
        slip = self.binding.head[1].slips[0]
        self._workspace.reveal.emit(slip.start, slip.end)
