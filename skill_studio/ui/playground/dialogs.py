"""Adding phrases, and finding out why one misses."""

import html
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QLayout, QPlainTextEdit, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import all_targets
from skill_studio.skill.edits import difference
from skill_studio.triggers.diagnosis import STEPS_BEFORE_WORDING
from skill_studio.triggers.saved import SavedPhrase, phrases_from
from skill_studio.triggers.suggestions import Suggestion
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, row
from skill_studio.worker import messages

_CONTEXT = 60


class PhrasesDialog(Dialog):
    def __init__(
        self, parent: QWidget, start: SavedPhrase, editing: bool, keep: Callable[[Sequence[SavedPhrase]], object]
    ) -> None:
        text, kind = QPlainTextEdit(tabChangesFocus=True), QComboBox()
        text.setPlainText(start.query)
        text.setAccessibleName(_("Phrases"))
        text.setProperty("look", "field")
        kind.setAccessibleName(_("What they should do"))
        kind.addItems([_("Should load this skill"), _("Should not load it")])
        kind.setCurrentIndex(0 if start.should_trigger else 1)

        def act() -> None:
            wanted = kind.currentIndex() == 0
            # A saved phrase may have several lines of its own.
            is_untouched = editing and text.toPlainText() == start.query
            phrases = [SavedPhrase(start.query, wanted)] if is_untouched else phrases_from(text.toPlainText(), wanted)
            if not phrases:
                raise StudioError(_("Type or paste at least one phrase."))
            keep(phrases)

        prompt = label(_("One phrase on each line, as a user would say it."), wrap=True)
        super().__init__(parent, _("Saved phrases"), _("Keep"), prompt, text, kind, act=act)


class WhyDialog(QDialog):
    """The worker walks the causes and tries rewordings; this shows what it found."""

    def __init__(
        self,
        parent: QWidget,
        link: WorkerLink,
        theme: Theme,
        phrase: SavedPhrase,
        only_wording: bool,
        reword: Callable[[Path, str, str], object],
    ) -> None:
        super().__init__(parent)
        self._link = link
        self._theme = theme
        self._reword = reword
        self._asked = messages.Diagnose(phrase.query, phrase.should_trigger, "", STEPS_BEFORE_WORDING * only_wording)
        self.setWindowTitle(_("Why doesn't it load?") if phrase.should_trigger else _("Why does it load?"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._agent = QComboBox()
        self._agent.setAccessibleName(_("Agent"))
        self._agent.setVisible(phrase.should_trigger)
        for target in all_targets().values():
            if target.project:
                self._agent.addItem(target.title, target.id)
        self._content: QWidget = label(_("Working it out…"), tone="muted")
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        heading = row(label(f"“{phrase.query[:200]}”", bold=True, wrap=True), self._agent)
        heading.setStretch(0, 1)
        self._layout = column(heading, self._content, close, margins=(18, 16, 18, 16), spacing=12)
        self.setLayout(self._layout)
        self.setFixedSize(620, 300)
        self._agent.activated.connect(lambda: self._ask(target_id=self._agent.currentData(), overlooked=0))
        link.replied.connect(self._on_reply)
        link.send(self._asked)

    def _ask(self, target_id: str, overlooked: int) -> None:
        self._asked = self._asked._replace(target_id=target_id, overlooked=overlooked)
        self._link.send(self._asked)

    def _on_reply(self, reply: object) -> None:
        if not isinstance(reply, messages.Diagnosis) or reply.asked != self._asked:
            return
        self._agent.setCurrentIndex(self._agent.findData(reply.target_id))
        parts: list[QWidget | QLayout] = []
        for index, step in enumerate(reply.steps):
            is_cause = bool(step.cause) and index >= reply.asked.overlooked
            sign, tone = ("✕", "error") if is_cause else ("–", "muted") if step.cause else ("✓", "good")
            parts.append(label(f"{sign} {step.question}", tone=tone, bold=is_cause))
            if is_cause:
                parts.append(column(label(step.cause, wrap=True), margins=(18, 0, 0, 0)))
            if is_cause and step.can_be_overlooked:
                go_on = button(
                    _("Suppose that were mended, and go on"),
                    lambda: self._ask(reply.target_id, len(reply.steps)),
                    look="small",
                )
                parts.append(row(go_on, STRETCH, margins=(18, 0, 0, 0)))
        if reply.steps and not reply.steps[-1].cause:
            parts.append(label(_("Nothing stands in its way, by this estimate. Real agents vary."), wrap=True))
        parts += map(self._card, reply.suggestions)
        if not parts:
            parts.append(
                label(
                    _("No small change would mend this. Say in the description what the skill is not for."), wrap=True
                )
            )
        old, self._content = self._content, frame("", column(*parts, spacing=6))
        self._layout.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._content.show()
        self.setFixedHeight(self._layout.totalHeightForWidth(self.width()))

    def _card(self, suggestion: Suggestion) -> QWidget:
        before, edit, colours = suggestion.before, difference(suggestion.before, suggestion.after), self._theme.colours
        lead, tail = before[max(0, edit.start - _CONTEXT) : edit.start], before[edit.end : edit.end + _CONTEXT]
        lead = lead.partition(" ")[2] or lead if edit.start > _CONTEXT else lead
        change = label(wrap=True)
        change.setTextFormat(Qt.TextFormat.RichText)
        change.setText(
            f"{'…' * (edit.start > _CONTEXT)}{html.escape(lead)}"
            f'<s style="background: {colours["error_wash"]}">{html.escape(before[edit.start : edit.end])}</s>'
            f'<span style="background: {colours["good_wash"]}">{html.escape(edit.text)}</span>{html.escape(tail)}'
        )
        broken = [effect.result.phrase.query for effect in suggestion.effects if not effect.result.passed]
        fixed = len(suggestion.effects) - len(broken)
        effect = _("Mends this phrase and {count} more.") if fixed else _("Mends this phrase.")
        harm = (
            _("Breaks: {phrases}").format(phrases="; ".join(query[:60] for query in broken[:3]))
            if broken
            else _("Breaks no saved phrase.")
        )

        def apply() -> None:
            self.accept()
            self._reword(suggestion.skill, before, suggestion.after)

        outcome = row(
            label(f"{effect.format(count=fixed)} {harm}", tone="warning" if broken else "good", wrap=True),
            button(_("Apply"), apply, look="primary"),
        )
        outcome.setStretch(0, 1)
        return frame(
            "card", column(label(suggestion.title, bold=True), change, outcome, margins=(12, 10, 12, 10), spacing=6)
        )
