"""The guided start of a skill."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.authoring.new_skill import TEMPLATES, Answers, create_skill
from skill_studio.hosts.destinations import whereabouts
from skill_studio.library.naming import folder_for
from skill_studio.triggers.saved import phrases_from
from skill_studio.ui.destination_choice import DestinationChoice
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.form.inputs import GrowingText
from skill_studio.ui.form.questions import question_boxes
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.widgets import button, frame, label, line_edit, row
from skill_studio.worker import messages

_PAUSE_MS = 250


class NewSkillDialog(Dialog):
    def __init__(self, parent: QWidget, link: WorkerLink, beside: Path | None, show: Callable[[Path], object]) -> None:
        form = QFormLayout()
        form.setVerticalSpacing(7)
        self._name = line_edit(_("Name"), "plant-care", object_name="new_name")
        form.addRow(label(_("Name")), self._name)
        self._boxes = question_boxes(form, self._follow_typing)
        wanted, unwanted = _("Phrases that should load it"), _("Phrases that should not")
        self._phrases = {
            True: GrowingText(
                "new_wanted", wanted, _("One on each line: How often do I water a fern?"), lines=(3, 4.4)
            ),
            False: GrowingText("new_unwanted", unwanted, _("Near misses: When should I mow the lawn?"), lines=(2, 3.4)),
        }
        for box in self._phrases.values():
            form.addRow(label(box.accessibleName()), box)
        self._template = QComboBox()
        self._template.setObjectName("template")
        self._template.setAccessibleName(_("Start with"))
        self._template.addItems(
            [_("Instructions only"), _("Instructions and a script"), _("Instructions and references")]
        )
        form.addRow(label(_("Start with")), self._template)
        self._where, self._whereabouts = DestinationChoice(beside), label(tone="muted", wrap=True)
        self._whereabouts.setObjectName("whereabouts")
        form.addRow(label(_("Where to keep it")), self._where)
        self._rival, self._covered = Path(), label(wrap=True)
        self._covered.setObjectName("covered")
        warning = row(
            self._covered, button(_("Open it instead"), self._open_rival, look="small"), margins=(10, 5, 6, 5)
        )
        warning.setStretch(0, 1)
        self._warning = frame("banner", warning)
        self._warning.setProperty("tone", "warning")
        self._warning.hide()
        lead = label(
            _("A good skill gives one result. Answer in your own words; you can change it all later."), wrap=True
        )
        super().__init__(
            parent, _("New skill"), _("Create"), lead, form, self._whereabouts, self._warning, act=self._create
        )
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 100)
        self._link, self._show, self._asked = link, show, messages.WhoCovers(())
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._ask)
        self._phrases[True].edited.connect(self._follow_typing)
        self._name.textChanged.connect(self._say_where)
        self._where.changed.connect(self._say_where)
        link.replied.connect(self._on_reply)
        self._say_where()
        self._name.setFocus()

    def _answers(self) -> Answers:
        phrases = (phrase for wanted, box in self._phrases.items() for phrase in phrases_from(box.value, wanted))
        gives, when, when_not = (box.value for box in self._boxes.values())
        return Answers(
            self._name.text(), gives, when, when_not, tuple(phrases), TEMPLATES[self._template.currentIndex()]
        )

    def _create(self) -> None:
        self._show(create_skill(self._where.folder, self._answers()))

    def _say_where(self) -> None:
        try:
            folder = folder_for(self._where.folder, self._name.text())
        except StudioError:
            folder = self._where.folder / "…"
        self._whereabouts.setText(whereabouts(folder))

    def _follow_typing(self) -> None:
        self._pause.start()

    def _ask(self) -> None:
        answers = self._answers()
        phrases = [phrase.query for phrase in answers.phrases if phrase.should_trigger] or [answers.gives, answers.when]
        self._asked = messages.WhoCovers(tuple(filter(str.strip, phrases[:20])))
        self._link.send(self._asked)

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, messages.Covered) and reply.asked == self._asked:
            message = _("{name} already answers requests like these. Two skills for one job would compete.")
            self._covered.setText(message.format(name=reply.name))
            self._warning.setVisible(reply.folder is not None)
            self._rival = reply.folder or self._rival
            self.make_room()

    def _open_rival(self) -> None:
        self.reject()
        self._show(self._rival)
