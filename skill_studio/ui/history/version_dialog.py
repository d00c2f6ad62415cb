"""Giving a skill its next version, with a note."""

from PySide6.QtWidgets import QComboBox, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.fields import version_path_for
from skill_studio.library.history import take_snapshot
from skill_studio.library.preferences import preferences_for
from skill_studio.skill.fields import Shape, set_field
from skill_studio.skill.versions import next_versions, version_in
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.widgets import label, line_edit


class VersionDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, library: Library) -> None:
        assert workspace.skill
        skill = workspace.skill
        document = workspace.open(skill, workspace.skill_file)
        now = version_in(document.head[1])
        version, note = (
            QComboBox(editable=True),
            line_edit(_("What changed"), _("What changed"), object_name="version_note"),
        )
        version.setAccessibleName(_("Version"))
        version.addItems(next_versions(now))

        def bump() -> None:
            (head, frontmatter), new = document.head, version.currentText().strip()
            if not new or new == now:
                raise StudioError(_("Choose a version that the skill does not have yet."))
            path = version_path_for(frontmatter, preferences_for(skill.parent).targets)
            document.change(head, set_field(head, path, Shape.TEXT, new))
            if workspace.save(workspace.unsaved(skill)):
                take_snapshot(skill, "version", note=" · ".join(filter(None, [new, note.text().strip()])))
                library.refresh((skill,))

        lead = _("It is {version} now.").format(version=now) if now else _("It has no version yet.")
        prompt = label(lead + " " + _("The skill is saved, and the note is kept in its history."), wrap=True)
        super().__init__(parent, _("New version"), _("Save"), prompt, version, note, act=bump)
        note.setFocus()
