from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import skill_text, write_skill

FILES = {"references/codes.md": "# Codes\n", "scripts/run.py": "import os\n"}


def point_at(studio, word):
    index = studio.text.index(word) + 1
    return studio.editor.cursorRect(studio.window.workspace.document.cursor_over(index, index)).center()


def test_the_frontmatter_starts_folded_and_opens_before_anything_in_it_is_changed(launch, library):
    write_skill(library)
    studio = launch(library)
    name_line = studio.editor.document().findBlockByNumber(1)
    assert not name_line.isVisible()
    studio.editor.setFocus()
    studio.press("Backspace")
    assert (name_line.isVisible(), studio.text) == (True, skill_text())
    for keys in ("Ctrl+A", "Ctrl+Shift+Home"):
        studio.do("fold")
        assert not name_line.isVisible()
        studio.press(keys)
        assert name_line.isVisible()


def test_tab_passes_through_the_editor_and_indents_only_once_the_user_is_in_it(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.views.setFocus()
    studio.press("Tab", "Tab")
    assert (studio.editor.hasFocus(), studio.text) == (False, skill_text())
    studio.editor.setFocus()
    studio.press("Tab", "Esc", "Tab")
    assert (studio.editor.hasFocus(), studio.text) == (False, skill_text().replace("---\n\n", "---\n  \n"))


def test_colouring_is_no_edit(launch, library):
    write_skill(library)
    studio = launch(library)
    heading = studio.editor.document().findBlockByNumber(5)
    studio.wait(heading.layout().formats)
    assert not studio.editor.document().isUndoAvailable()
    assert studio.window.analysis.is_current


def test_enter_continues_a_list_and_ends_it_on_an_empty_item(launch, library):
    write_skill(library, body="")
    studio = launch(library)
    studio.type(studio.editor, "1. one")
    studio.press("Return")
    studio.type(studio.editor, "two")
    studio.press("Return", "Tab", "Backtab", "Return", "Shift+Return")
    assert studio.text == skill_text(body="1. one\n2. two\n\n")


def test_a_path_is_completed_and_ctrl_click_opens_it(launch, library):
    write_skill(library, body="", files=FILES)
    studio = launch(library)
    studio.type(studio.editor, "Read references/")
    assert QApplication.activePopupWidget()
    studio.press("Return")
    assert studio.text.endswith("Read references/codes.md")
    point = point_at(studio, "codes.md")
    QTest.mouseClick(studio.editor.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, point)
    assert studio.editor.toPlainText() == "# Codes\n"


def test_a_problem_is_underlined_explained_and_jumped_to(launch, library):
    write_skill(library, body="😀😀 Read references/Codes.md now.\n", files=FILES)
    studio = launch(library)
    assert "references/Codes.md" in [mark.cursor.selectedText() for mark in studio.editor.extraSelections()]
    assert "references/codes.md" in studio.editor.help_at(point_at(studio, "Codes"))
    studio.press("F8")
    assert studio.editor.textCursor().selectedText() == "references/Codes.md"


def test_find_and_replace(launch, library):
    write_skill(library, body="😀 Fern, fern and ferns\n")
    studio = launch(library)
    studio.do("replace")
    studio.type(studio.widget("find"), "fern")
    studio.press("Return")
    assert (studio.found.text(), studio.editor.textCursor().selectedText()) == ("2 of 3", "fern")
    studio.click("Whole words only")
    studio.type(studio.replacement, r"\1ivy")
    studio.click("Replace all")
    assert studio.text.endswith("😀 \\1ivy, \\1ivy and ferns\n")
    studio.do("undo")
    assert studio.text.endswith("😀 Fern, fern and ferns\n")


def test_each_file_keeps_its_own_history_and_cursor(launch, library):
    write_skill(library, files=FILES)
    studio = launch(library)
    studio.type(studio.editor, "abc")
    position = studio.editor.textCursor().position()
    studio.pick("plant-care", "scripts/run.py")
    studio.type(studio.editor, "# ")
    studio.pick("plant-care", "SKILL.md")
    assert studio.editor.textCursor().position() == position
    studio.do("undo")
    assert studio.text == skill_text()
    studio.pick("plant-care", "scripts/run.py")
    assert studio.text == "# import os\n"


def test_pictures_are_shown_and_other_binaries_are_not_opened(launch, library):
    skill = write_skill(library, files={"data.bin": b"\x00\x01"})
    QImage(30, 20, QImage.Format.Format_RGB32).save(str(skill / "a.png"))
    studio = launch(library)
    studio.pick("plant-care", "a.png")
    assert (studio.picture.isVisible(), studio.picture.image.width()) == (True, 30)
    studio.pick("plant-care", "data.bin")
    assert "not a text file" in studio.not_shown.text()
    assert not studio.editor.isVisible()


def test_the_preview_loads_only_the_skills_own_pictures(launch, library):
    skill = write_skill(library, body="# Title\n\nPass <city> on. ![a](a.png)\n")
    for path in (skill / "a.png", library / "outside.png"):
        QImage(300, 5, QImage.Format.Format_RGB32).save(str(path))
    studio = launch(library)
    studio.do("preview")
    studio.wait(lambda: "Pass <city> on." in studio.preview.toPlainText())
    addresses = [
        "a.png",
        "../outside.png",
        (library / "outside.png").as_uri(),
        "http://127.0.0.1/a.png",
        "//localhost/a.png",
    ]
    assert [studio.preview.loadResource(2, QUrl(address)).height() == 5 for address in addresses] == [True] + [
        False
    ] * 4
