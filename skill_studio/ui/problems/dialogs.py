"""The repairs that show the user something first."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QListWidget, QPlainTextEdit, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.checks.moving_sections import file_for, move_section, usual_occasion
from skill_studio.library.encodings import readings_of
from skill_studio.library.fixes import Fix
from skill_studio.library.operations import path_inside
from skill_studio.skill.sections import sections_of
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.state.document import Document
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import label, line_edit, row
from skill_studio.worker.messages import RepairPlan

_MOST_TITLES = 8
_PREVIEWED_LINES = 40


class PlanDialog(Dialog):
    def __init__(self, parent: QWidget, plan: RepairPlan, theme: Theme) -> None:
        titles = [f"• {title}" for title in plan.titles[:_MOST_TITLES]] + ["…"] * (len(plan.titles) > _MOST_TITLES)
        diff = DiffView(theme)
        diff.compare(plan.before, plan.after)
        diff.setMinimumSize(640, 220)
        diff.setHidden(plan.before == plan.after)
        note = _("One Undo takes all of it back.")
        if plan.left:
            left = ngettext(
                "{count} problem will be left for you.", "{count} problems will be left for you.", plan.left
            )
            note += " " + left.format(count=plan.left)
        parts = label("\n".join(titles), wrap=True), diff, label(note, tone="muted", wrap=True)
        super().__init__(parent, _("Fix all"), _("Apply"), *parts)


def choose_encoding(parent: QWidget, data: bytes) -> str:
    """The encoding whose preview the user picks, or "" if none."""
    readings = readings_of(data)
    if not readings:
        raise StudioError(_("None of the encodings that the studio knows can read this file."))
    choices, preview = QListWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    choices.setAccessibleName(_("Encodings"))
    choices.setMaximumWidth(260)
    choices.addItems([title for _encoding, title, _text in readings])
    preview.setAccessibleName(_("Preview"))
    preview.setMinimumSize(440, 260)

    def show(index: int) -> None:
        lines = readings[index][2].splitlines()
        # Plain ASCII reads the same in all of them.
        telling = [line[:400] for line in lines if not line.isascii()] or lines
        preview.setPlainText("\n".join(telling[:_PREVIEWED_LINES]))

    choices.currentRowChanged.connect(show)
    choices.setCurrentRow(0)
    prompt = label(_("Pick the encoding in which the text reads right. The file is then saved as UTF-8."), wrap=True)
    dialog = Dialog(parent, _("Convert to UTF-8"), _("Convert"), prompt, row(choices, preview))
    picked = [0]
    choices.currentRowChanged.connect(picked.append)
    return readings[picked[-1]][0] if dialog.exec() == QDialog.DialogCode.Accepted else ""


class MoveSectionDialog(Dialog):
    def __init__(
        self, parent: QWidget, document: Document, offset: int, files: tuple[str, ...], apply: Callable[[Fix], None]
    ) -> None:
        text, body_start = document.text, document.head[1].body_start
        body = text[body_start:]
        sections = sections_of(body)
        if not sections:
            raise StudioError(_("There is no section to move. A section starts with a heading, such as ## Examples."))
        section = QComboBox()
        section.setAccessibleName(_("Section"))
        section.addItems([each.title[:80] for each in sections])
        file, occasion = line_edit(_("New file")), line_edit(_("Read it when"), object_name="occasion")
        form = QFormLayout()
        for field in (section, file, occasion):
            form.addRow(label(field.accessibleName()), field)

        def suggest() -> None:
            file.setText(file_for(sections[section.currentIndex()], files))
            occasion.setText(usual_occasion(sections[section.currentIndex()], body))

        def move() -> None:
            name = path_inside(document.skill, file.text()).relative_to(document.skill).as_posix()
            apply(move_section(text, body_start, sections[section.currentIndex()], name, occasion.text().strip(" .。")))

        holding = [index for index, each in enumerate(sections) if each.start <= offset - body_start < each.end]
        section.setCurrentIndex(holding[-1] if holding else 0)
        section.currentIndexChanged.connect(suggest)
        suggest()
        prompt = label(
            _("The agent then reads the section only when it needs it. A pointer stays in its place."), wrap=True
        )
        super().__init__(parent, _("Move a section into references"), _("Move"), prompt, form, act=move)
