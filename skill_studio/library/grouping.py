"""The headings under which the tree lists skills."""

from pathlib import Path

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import folder_owner
from skill_studio.library.samples import samples_folder


def heading(root: Path, parent: Path, is_user_folder: bool) -> tuple[str, str]:
    """A title and a place for the skills in `parent`, found by searching `root`."""
    if is_user_folder:
        owner = folder_owner(root)
        return owner.title if owner else _("All agents"), shorten(parent if parent.is_relative_to(root) else root)
    if root == samples_folder():
        title = _("Samples")
    elif not parent.is_relative_to(root):  # the opened folder is itself a skill
        title = parent.name or str(parent)
    else:
        title = root.name or str(root)
    return title, parent.relative_to(root).as_posix() if root in parent.parents else ""
