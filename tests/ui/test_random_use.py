"""Seeded, aimless use of the window. Any exception in a slot fails the test through pytest-qt."""

import os
import random

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from skill_studio.skill.fields import shown_text
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.skill.stored_text import decode
from skill_studio.ui.form.inputs import GrowingText
from tests.support import skill_text, write_skill

STEPS = int(os.environ.get("RANDOM_STEPS", "700"))
PIECES = ["a", "word ", ": ", " #", '"', "天气", "😀", "- ", "---", "`", "references/", "1.10", "\n", "\t"]
KEYS = [
    "Return",
    "Backspace",
    "Del",
    "Up",
    "Down",
    "Ctrl+Home",
    "Ctrl+End",
    "Shift+Up",
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Shift+Z",
    "Esc",
]
COMMANDS = ["save", "save_all", "fold", "preview", "agent_view", "more_fields", "next_problem", "find", "undo", "redo"]
COMMANDS += ["simple", "questions", "go_history", "go_problems", "real_model"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_SEEDS", "3"))))
def test_form_text_and_disk_agree_after_random_use(launch, library, seed):
    chance = random.Random(seed)
    files = {"references/a.md": "# A\n", "scripts/a.sh": "echo\r\n"}
    write_skill(library, "one", body="Read references/A.md.\n", files=files, more="allowed-tools: python3\n")
    write_skill(library, "two", text=skill_text("two", "Use when: asked").replace("\n", "\r\n").encode("utf-8-sig"))
    write_skill(library, "three", description=">\n  Folded\n  text", more="metadata:\n  version: 1.10  # note\n")
    studio = launch(library)
    window, workspace = studio.window, studio.window.workspace

    def insert():
        answers = window.form.findChildren(GrowingText)
        field = chance.choice([studio.editor, *answers, studio.version, studio.widget("name"), studio.phrase])
        if field.isVisible() and field.isEnabled() and not field.isReadOnly():
            field.setFocus()
            getattr(field, "insertPlainText", getattr(field, "insert", None))(chance.choice(PIECES))

    def press():
        chance.choice([studio.editor, studio.description]).setFocus()
        if window.focusWidget() in (studio.editor, studio.description):
            studio.press(chance.choice(KEYS))

    def command():
        window.commands.refresh()
        window.commands[chance.choice(COMMANDS)].trigger()

    def switch():
        row = chance.choice(studio.skill_rows())
        row.setExpanded(True)
        studio.tree.setCurrentItem(row.child(chance.randrange(row.childCount())) if row.childCount() else row)

    def click():
        titles = (
            "Fix",
            "Keep my version",
            "Use the version on disk",
            "Show me",
            "+ When to use",
            "Should load",
            "Restore",
            "Undo",
        )
        studio.settle()
        if buttons := [
            each for each in window.findChildren(QAbstractButton) if each.isVisible() and each.text() in titles
        ]:
            chance.choice(buttons).click()

    def change_outside():
        path = chance.choice(studio.skill_rows()).skill / "SKILL.md"
        path.write_bytes(path.read_bytes() + b"outside\n")
        window.library.refresh((path,))

    for _step in range(STEPS):
        chance.choices([insert, press, command, switch, click, change_outside], [8, 6, 4, 2, 2, 1])[0]()
        QApplication.processEvents()
        if document := window.form.binding.document:
            fields = read_frontmatter(document.text).fields
            # The form does not show the line break that ends a block, until it is typed.
            assert studio.description.value.rstrip("\n") == shown_text(document.text, fields.get("description")).rstrip(
                "\n"
            )

    workspace.follow_disk()
    for document in workspace.unsaved():
        if document.rival:
            document.overrule_rival()
    assert workspace.save(workspace.unsaved())
    assert all(decode(path.read_bytes()).text == document.text for path, document in workspace.documents.items())
