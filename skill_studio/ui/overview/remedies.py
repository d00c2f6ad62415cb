"""The three ways to part two skills that compete. Each returns whether the user went through with it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.authoring.merging import merge
from skill_studio.hosts.listing import priority_in
from skill_studio.library.preferences import preferences_for
from skill_studio.skill.description.parts import with_sentence
from skill_studio.triggers.overlaps import Pair
from skill_studio.ui.dialogs import Dialog, NameDialog
from skill_studio.ui.form.binding import Binding
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.tree.file_actions import FileActions
from skill_studio.ui.widgets import label, line_edit


class Remedies:
    def __init__(
        self, workspace: Workspace, library: Library, form: Binding, files: FileActions, notices: Notices
    ) -> None:
        self._workspace = workspace
        self._library = library
        self._form = form
        self._files = files
        self._notices = notices

    def exclude(self, parent: QWidget, pair: Pair, exclusions: Sequence[str]) -> bool:
        which, sentence = _choice_of(pair), line_edit(_("The exclusion"))
        sentence.setText(exclusions[0])
        which.currentIndexChanged.connect(lambda index: sentence.setText(exclusions[index]))

        def add() -> None:
            self._workspace.show(pair.folders[which.currentIndex()])
            self._form.write(
                ("description",),
                with_sentence(self._form.head[1].text("description"), sentence.text()),
                from_form=False,
            )

        prompt = label(_("Add a sentence to this skill's description, saying what to leave to the other."), wrap=True)
        return bool(Dialog(parent, _("Add an exclusion"), _("Add"), prompt, which, sentence, act=add).exec())

    def prioritise(self, parent: QWidget, pair: Pair, _exclusions: Sequence[str]) -> bool:
        which = _choice_of(pair)

        def raise_priority() -> None:
            winner = which.currentIndex()
            self._workspace.show(pair.folders[1 - winner])
            theirs = priority_in(self._form.head[1])
            self._workspace.show(pair.folders[winner])
            self._form.write(("priority",), str(int(max(theirs + 1, priority_in(self._form.head[1])))), from_form=False)

        parts = [label(_("This skill should win a close call:")), which]
        if not any("priority" in target.fields for target in preferences_for(pair.folders[0].parent).targets):
            parts.append(
                label(
                    _("None of their targets reads a priority. An exclusion works in every agent."),
                    tone="warning",
                    wrap=True,
                )
            )
        return bool(Dialog(parent, _("Set a priority"), _("Set"), *parts, act=raise_priority).exec())

    def merge(self, parent: QWidget, pair: Pair, _exclusions: Sequence[str]) -> bool:
        def draft(name: str) -> None:
            if any(map(self._workspace.unsaved, pair.folders)):
                raise StudioError(_("Save the two skills first."))
            made = merge(*pair.folders, name)
            folder = made.folder
            self._library.open_folders([folder])
            self._library.refresh((folder,))
            self._workspace.show(folder)
            message = _(
                "This is a draft with the instructions, files and phrases of both. The originals are untouched."
            )
            offer = _("Trash the originals…"), lambda: self._files.trash(pair.folders)
            self._notices.tell(" ".join([message, *made.notes[:6]]), "", offer)

        prompt = _("The name of a new skill, drafted from {first} and {second}:").format(
            first=pair.names[0], second=pair.names[1]
        )
        return bool(
            NameDialog(parent, _("Merge"), prompt, "-".join(folder.name for folder in pair.folders)[:64], draft).exec()
        )


def _choice_of(pair: Pair) -> QComboBox:
    choice = QComboBox()
    choice.setAccessibleName(_("Skill"))
    choice.addItems(pair.names)
    return choice
