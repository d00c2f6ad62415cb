"""The current file, in the view that suits it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from skill_studio.app.i18n import _
from skill_studio.app.settings import Settings
from skill_studio.library.preferences import preferences_for
from skill_studio.skill.names import is_markdown, is_picture
from skill_studio.ui.editor.agent_view import AgentPage
from skill_studio.ui.editor.file_banner import FileBanner
from skill_studio.ui.editor.find_bar import FindBar
from skill_studio.ui.editor.picture import PictureView
from skill_studio.ui.editor.preview import Preview
from skill_studio.ui.editor.text_editor import TextEditor
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, column, frame, label, row, tab_bar
from skill_studio.worker import messages

_TEXT, _PREVIEW, _AGENT = range(3)


class EditorPanel(QWidget):
    def __init__(self, workspace: Workspace, analysis: Analysis, theme: Theme, settings: Settings, mode: Mode) -> None:
        super().__init__()
        self._mode = mode
        self._workspace = workspace
        self._analysis = analysis
        self.editor = TextEditor(theme, settings)
        self.find_bar = FindBar(self.editor)
        self._preview = Preview(theme)
        self._agent = AgentPage(theme)
        self._picture = PictureView()
        self._refusal = label(tone="muted", wrap=True)
        self._refusal.setObjectName("not_shown")
        self._refusal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._views = QStackedWidget()
        self._views.setMinimumHeight(64)
        for view in (self.editor, self._preview, self._agent, self._picture, self._refusal):
            self._views.addWidget(view)
        self._tabs = tab_bar(_("Views of the file"), _("Instructions"), _("Preview"), _("What the agent sees"))
        self._tabs.setObjectName("views")
        tabs = frame("tabs", row(self._tabs, STRETCH, margins=(12, 0, 12, 0)))
        self.banner = FileBanner(workspace, theme)
        layout = column(self.banner, tabs, self.find_bar, self._views, spacing=0)
        layout.setStretchFactor(self._views, 1)
        self.setLayout(layout)
        self._tabs.setCurrentIndex(_PREVIEW if mode.is_simple else _TEXT)

        mode.changed.connect(self._follow_mode)
        self._tabs.currentChanged.connect(self._choose_view)
        self.editor.file_requested.connect(self._open)
        self._preview.file_requested.connect(self._open)
        workspace.about_to_switch.connect(lambda: self.editor.show_document(None))
        workspace.switched.connect(self._show_file)
        workspace.edited.connect(self.find_bar.text_changed)
        workspace.state_changed.connect(self._follow_state)
        workspace.reveal.connect(self._reveal)
        analysis.coloured.connect(lambda colours: self.editor.colouring.set_lines(colours.lines))
        analysis.reported.connect(self._take_report)
        self._agent.choice_changed.connect(self._choose_view)
        analysis.seen.connect(lambda seen: self._agent.show_view(seen.view))
        analysis.previewed.connect(self._take_preview)

    @property
    def can_preview(self) -> bool:
        return self._workspace.document is not None and is_markdown(self._workspace.file)

    def toggle_view(self, of_agent: bool) -> None:
        tab = _AGENT if of_agent else _PREVIEW
        self._mode.choose(self._mode.is_simple and not of_agent)
        self._tabs.setCurrentIndex(_TEXT if self._tabs.currentIndex() == tab else tab)
        self.focus_view()

    def focus_view(self) -> None:
        if view := self._views.currentWidget():
            view.setFocus()

    def find_text(self, replacing: bool) -> None:
        self._tabs.setCurrentIndex(_TEXT)
        self.find_bar.open(replacing)

    def _show_file(self) -> None:
        workspace = self._workspace
        self.editor.show_document(workspace.document)
        self.find_bar.text_changed()
        self._offer_views()

    def _follow_mode(self) -> None:
        self._tabs.setCurrentIndex(_PREVIEW if self._mode.is_simple else _TEXT)
        self._offer_views()

    def _offer_views(self) -> None:
        simple, is_skill = self._mode.is_simple, self._workspace.shows_skill_file
        titles = (_("Edit the text"), _("Instructions")) if simple else (_("Instructions"), _("Preview"))
        self._tabs.setTabText(_TEXT, titles[0] if is_skill else _("File"))
        self._tabs.setTabText(_PREVIEW, titles[1] if is_skill else _("Preview"))
        was_hidden = not self._tabs.isTabVisible(_PREVIEW)
        self._tabs.setTabVisible(_PREVIEW, self.can_preview)
        self._tabs.setTabVisible(_AGENT, self.can_preview and is_skill and not simple)
        if simple and was_hidden and self.can_preview:
            self._tabs.setCurrentIndex(_PREVIEW)
        self._choose_view()

    def _choose_view(self) -> None:
        workspace = self._workspace
        tab = self._tabs.currentIndex() if self._tabs.isTabVisible(self._tabs.currentIndex()) else _TEXT
        if tab == _AGENT and workspace.skill:
            self._agent.offer(preferences_for(workspace.skill.parent).targets)
        self._analysis.set_view(
            ("text", "reading" if self._mode.is_simple else "preview", "agent")[tab], self._agent.choice
        )
        view: QWidget = (self.editor, self._preview, self._agent)[tab]
        if workspace.skill and not workspace.document:
            is_shown = is_picture(workspace.file) and self._picture.load(workspace.skill / workspace.file)
            view = self._picture if is_shown else self._refusal
            refusal = workspace.refusal or _("{name} is empty or damaged, and cannot be shown.").format(
                name=workspace.file
            )
            self._refusal.setText(
                refusal + "\n" + _("To open it elsewhere, choose Show in File Manager from the File menu.")
            )
        if view is not self.editor:
            self.find_bar.hide()
        self._views.setCurrentWidget(view)

    def _follow_state(self, document: Document) -> None:
        if document is self.editor.shown:
            self.editor.follow_state()
            if document.rival:
                # The banner takes room from the editor.
                QTimer.singleShot(0, self.editor, self.editor.ensureCursorVisible)

    def _open(self, file: str) -> None:
        self._workspace.show(self._workspace.skill, file)

    def _reveal(self, start: int, end: int) -> None:
        self._tabs.setCurrentIndex(_TEXT)
        self.editor.select(start, end)
        self.editor.setFocus()

    def _take_report(self, report: messages.Report) -> None:
        self.editor.files = report.files
        self.editor.marks.set_findings(report.findings)

    def _take_preview(self, preview: messages.Preview) -> None:
        if self._workspace.skill:
            self._preview.show_page(preview.html, self._workspace.skill, self._workspace.file, self.editor.files)
