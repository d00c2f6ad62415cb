import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from skill_studio.app.errors import Cancelled
from skill_studio.library.history import snapshots_of
from skill_studio.ui.waiting import patiently
from tests.support import read_fields, tree_of, write_skill


def column(table, number):
    return [table.topLevelItem(row).text(number) for row in range(table.topLevelItemCount())]


def drop(studio, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPointF(9, 9), *rest), QDropEvent(QPointF(9, 9), *rest)):
        QApplication.sendEvent(studio.window, event)


def test_new_save_install_edit_update_pack_import_and_restore(launch, library, home, tmp_path, monkeypatch):
    write_skill(library, "weather", description="Gives the forecast. Use when the user asks whether it will rain.")
    studio = launch(library)
    skill, installed = library / "bonsai-care", home / ".claude/skills/bonsai-care"

    def fill_in(_dialog):
        assert ".claude" in studio.whereabouts.text() and "Claude Code" in studio.whereabouts.text()
        studio.type(studio.new_wanted, "Will it rain? What is the forecast?")
        studio.wait(lambda: studio.covered.isVisible() and "weather" in studio.covered.text())
        studio.type(studio.new_wanted, "When do I repot a bonsai?", replace=True)
        studio.wait(lambda: not studio.covered.isVisible())
        for box, text in (
            ("new_name", "Bonsai Care"),
            ("answer_gives", "A care plan for a bonsai"),
            ("answer_when", "asks when to repot a bonsai"),
        ):
            studio.type(studio.widget(box), text)
        studio.template.setCurrentIndex(1)
        studio.destination.choose(library)
        studio.click("Create")

    studio.in_dialog(fill_in)
    studio.do("new_skill")
    assert (studio.window.workspace.skill, studio.problems_shown()) == (skill, [])
    studio.wait(lambda: studio.phrases_score.text() == "1 of 1 right")
    first = tree_of(skill)

    def install(dialog):
        studio.click("Install")
        assert column(studio.copies, 3) == ["same"]
        dialog.reject()

    studio.in_dialog(install)
    studio.do("install")
    assert tree_of(installed) == first

    studio.type(studio.description, "Bonsai first. ")
    studio.answer("Save", None)
    studio.do("new_version")
    assert read_fields((skill / "SKILL.md").read_text())["metadata"] == {"version": "1.0.1"}

    def update(state):
        def act(dialog):
            assert column(studio.copies, 3) == [state]
            assert "SKILL.md" in studio.widget("diff").toPlainText()
            if state == "edited":
                studio.answer("Replace")
            studio.click("Update this copy")
            assert column(studio.copies, 3) == ["same"]
            dialog.reject()

        studio.in_dialog(act)
        studio.do("install")
        assert tree_of(installed) == tree_of(skill)

    update("older")
    (installed / "SKILL.md").write_bytes((skill / "SKILL.md").read_bytes() + b"An edit made there.\n")
    update("edited")

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _parent, _title, path, _kinds: (path, ""))
    studio.do("pack")

    def take(_dialog):
        assert "scripts/run.py" in studio.arrival.toPlainText()
        studio.destination.choose(tmp_path.resolve() / "colleague")
        studio.click("Import")

    studio.in_dialog(take)
    drop(studio, home / "bonsai-care-1.0.1.skill")
    imported = tmp_path.resolve() / "colleague/bonsai-care"
    studio.wait(lambda: studio.window.workspace.skill == imported and studio.window.runner.can_start)
    assert tree_of(imported) == {name: data for name, data in tree_of(skill).items() if "evals" not in name}
    studio.window.runner.form.restore(studio.window.runner.form.template, ["a b"])
    studio.answer("Cancel")
    studio.do("run_script")
    assert studio.window.runner.session.last is None
    studio.answer("Run")
    studio.do("run_script")
    studio.wait(lambda: "Words: 2" in studio.output.toPlainText())

    studio.window.workspace.show(skill)
    latest = tree_of(skill)
    studio.do("go_history")
    studio.wait(lambda: "Version 1.0.1" in column(studio.snapshots, 0))
    studio.snapshots.setCurrentItem(studio.snapshots.topLevelItem(studio.snapshots.topLevelItemCount() - 1))
    studio.wait(lambda: "Bonsai first" in studio.history_diff.toPlainText())
    studio.click("Restore")
    assert tree_of(skill) == first
    assert "Bonsai first" not in studio.description.toPlainText()
    next(each for each in studio.window.notices.findChildren(QPushButton) if each.text() == "Undo").click()
    assert tree_of(skill) == latest


def test_a_rename_keeps_the_history_and_a_restore_keeps_the_new_name(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.type(studio.description, "Edited. ")
    studio.do("save")
    studio.answer("OK", "Tree care")
    studio.do("rename")
    studio.wait(lambda: studio.listed() == ["tree-care"])
    assert [each.reason for each in snapshots_of(library / "tree-care")] == ["rename", "save"]
    studio.type(studio.description, "Unsaved. ")
    studio.do("go_history")
    studio.wait(lambda: studio.snapshots.topLevelItemCount() == 2)
    studio.snapshots.setCurrentItem(studio.snapshots.topLevelItem(1))
    studio.wait(lambda: "Edited" in studio.history_diff.toPlainText())
    studio.click("Restore")
    fields = read_fields((library / "tree-care/SKILL.md").read_text())
    assert (fields["name"], "Edited" in fields["description"]) == ("tree-care", False)
    studio.wait(lambda: "Unsaved" in studio.history_diff.toPlainText())

    studio.answer("OK")
    studio.do("duplicate")
    studio.wait(lambda: studio.listed() == ["tree-care", "tree-care-copy"])


def test_a_skill_that_an_upload_refuses_is_offered_its_repair(launch, library):
    write_skill(library, more="version: 1.2\n")
    studio = launch(library)

    def repair(box):
        studio.in_dialog(lambda plan: plan.accept())
        studio.click("Fix…")

    studio.in_dialog(repair)
    studio.window.commands["pack"].trigger()
    studio.wait(lambda: "metadata" in read_fields(studio.text))


def test_commands_files_and_words_are_found_by_typing(launch, library):
    write_skill(library, "first")
    write_skill(library, "second", files={"references/ferns.md": "One\nThe 蕨类 likes SHADE.\n", ".env": "shade"})
    studio = launch(library)

    def pick(command, typed):
        studio.window.commands[command].trigger()
        studio.type(studio.picker_text, typed)
        studio.picker_text.returnPressed.emit()

    pick("palette", "dark")
    studio.wait(lambda: studio.window.theme.choice == "dark")
    pick("quick_open", "sec frn")
    studio.wait(lambda: studio.window.workspace.file == "references/ferns.md")
    studio.pick("first")
    studio.window.commands["search_all"].trigger()
    studio.type(studio.picker_text, "shade")
    studio.wait(lambda: studio.picker_note.text() == "1 result")
    studio.picker_text.returnPressed.emit()
    studio.wait(lambda: studio.editor.textCursor().selectedText() == "SHADE")


def test_long_work_can_be_cancelled(launch, library):
    from PySide6.QtCore import QTimer

    studio, timer = launch(library), QTimer(interval=20)

    def endless(progress):
        while not threading.Event().wait(0.01):
            progress.step()

    timer.timeout.connect(lambda: QApplication.activeModalWidget() and studio.click("Cancel"))
    timer.start()
    with pytest.raises(Cancelled):
        patiently(studio.window, "Working", endless)
    timer.stop()
