import shutil
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.support import skill_text, write_skill


def headings(studio):
    return [studio.tree.topLevelItem(index).text(0) for index in range(studio.tree.topLevelItemCount())]


def test_projects_and_the_agents_folders_are_listed_together(launch, library, home):
    write_skill(library, ".agents/skills/good")
    write_skill(library, ".agents/skills/broken", text="no fields at all")
    write_skill(home, ".claude/skills/personal")
    studio = launch(library)
    assert [heading.replace("\\", "/") for heading in headings(studio)] == [
        "my skills · .agents/skills",
        "Claude Code · ~/.claude/skills",
    ]
    assert studio.listed() == ["broken", "good", "personal"]
    studio.type(studio.editor, "x")
    studio.wait(
        lambda: studio.row("broken").data(0, Qt.ItemDataRole.AccessibleDescriptionRole) == "1 problem · Unsaved changes"
    )


def test_search_looks_in_names_and_descriptions(launch, library):
    write_skill(library, "ferns")
    write_skill(library, "tianqi", description="查询天气")
    studio = launch(library)
    for sought, found in [("FERN", ["ferns"]), ("天气", ["tianqi"]), ("nothing", []), ("", ["ferns", "tianqi"])]:
        studio.search.setText(sought)
        studio.wait(lambda wanted=found: studio.listed() == wanted)


def test_the_tree_follows_the_disk(launch, library):
    first = write_skill(library, "first")
    studio = launch(library)
    second = write_skill(library, "deep/second")
    studio.wait(lambda: studio.listed() == ["first", "second"] or studio.listed() == ["second", "first"])
    (first / "notes.md").touch()
    studio.wait(lambda: studio.row("first").childCount() == 2)
    (second / "SKILL.md").write_text(skill_text("renamed"))
    studio.wait(lambda: "renamed" in studio.listed())
    shutil.rmtree(first)
    studio.wait(lambda: studio.window.workspace.skill == second)


def test_a_dropped_folder_is_opened_and_not_typed_into_the_editor(launch, library, tmp_path):
    write_skill(library, "first")
    dropped = write_skill(tmp_path.resolve(), "elsewhere/dropped")
    studio = launch(library)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(dropped)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(
            QPointF(9, 9), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(studio.editor.viewport(), event)
    studio.wait(lambda: studio.listed() == ["dropped", "first"])
    assert (studio.window.workspace.skill, studio.window.workspace.unsaved()) == (dropped, [])


def test_a_file_is_added_and_renamed_with_its_unsaved_text(launch, library):
    skill = write_skill(library)
    studio = launch(library)
    studio.answer("OK", "references/指南.md")
    studio.do("new_file")
    studio.type(studio.editor, "mine")
    studio.answer("OK", "assets/guide.md")
    studio.do("rename")
    studio.do("save")
    assert (skill / "assets/guide.md").read_text() == "mine"
    assert not (skill / "references/指南.md").exists()
    assert studio.tree.currentItem().text(0) == "assets/guide.md"


@pytest.mark.skipif(sys.platform != "linux", reason="uses the real trash elsewhere")
def test_a_deleted_file_goes_to_the_trash(launch, library, home, monkeypatch):
    # Send2Trash reads the home folder once, when it is imported.
    for name in [name for name in sys.modules if name.startswith("send2trash")]:
        monkeypatch.delitem(sys.modules, name)
    skill = write_skill(library, files={"old.md": "kept"})
    studio = launch(library)
    studio.pick("plant-care", "old.md")
    studio.answer("Move to Trash")
    studio.do("delete")
    assert not (skill / "old.md").exists()
    assert (home / ".local/share/Trash/files/old.md").read_text() == "kept"
    assert studio.description.isVisible()


def test_an_empty_folder_says_what_to_do(launch, library):
    assert "No skills yet" in launch(library).library_note.text()


def test_closing_a_folder_leaves_a_way_to_go_on(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.do("close_folder")
    studio.wait(lambda: studio.listed() == [])
    studio.click("Try the samples")
    studio.wait(lambda: "weather-check" in studio.listed())
