import os

from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.support import BODY, skill_text, write_skill

COLON = skill_text(description="Use when: asked")


def chips(studio):
    return [
        chip.text()
        for chip in studio.standings.findChildren(QAbstractButton)
        if chip.isVisible() and chip.text() != "Targets"
    ]


def apply_plan(studio):
    studio.wait(QApplication.activeModalWidget)
    diff = studio.diff.toPlainText()
    studio.click("Apply")
    return diff


def test_one_click_repairs_and_one_undo_takes_it_back(launch, library):
    path = write_skill(library, text=COLON) / "SKILL.md"
    studio = launch(library)
    studio.click("Repair line 3")
    assert (studio.problems_shown(), studio.description.toPlainText()) == ([], "Use when: asked")
    assert path.read_text() == COLON
    studio.do("undo")
    assert studio.text == COLON


def test_fix_all_shows_a_diff_and_is_one_step_across_text_and_disk(launch, library):
    folder = write_skill(library, text=COLON.encode("utf-8-sig"), files={"a.sh": "echo\r\n"})
    (folder / "SKILL.md").rename(folder / "skill.md")
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    studio = launch(library)
    studio.click("Fix all…")
    assert '+ description: "Use when: asked"' in apply_plan(studio)
    studio.wait(lambda: studio.problems_shown() == [])
    assert sorted(os.listdir(folder)) == ["SKILL.md", "a.sh"]
    studio.do("undo")
    assert ({path.name: path.read_bytes() for path in folder.iterdir()}, studio.text) == (before, COLON)
    studio.do("redo")
    studio.do("save")
    assert (folder / "SKILL.md").read_text() == skill_text(description='"Use when: asked"')
    assert (folder / "a.sh").read_bytes() == b"echo\n"


def test_removing_a_mark_keeps_unsaved_edits_without_a_conflict(launch, library):
    path = write_skill(library, text=skill_text().encode("utf-8-sig")) / "SKILL.md"
    studio = launch(library)
    studio.type(studio.editor, "mine")
    studio.settle()
    studio.click("Remove the byte-order mark")
    studio.do("save")
    assert path.read_bytes() == skill_text(body="mine" + BODY).encode()


def test_an_encoding_is_picked_from_a_preview(launch, library):
    data = skill_text(description="安排浇水计划").encode("gbk")
    path = write_skill(library, text=data) / "SKILL.md"
    studio = launch(library)
    studio.answer("Convert")
    studio.click("Choose its encoding…")
    assert path.read_text("utf-8") == skill_text(description="安排浇水计划")
    assert (studio.description.isEnabled(), studio.description.toPlainText()) == (True, "安排浇水计划")
    studio.do("undo")
    assert path.read_bytes() == data


def test_a_section_moves_into_references_and_back(launch, library):
    body = "# Plants\n\nAsk.\n\n## Rare kinds\n\nSee [a](a.md).\n\n## End\n\nDone.\n"
    folder = write_skill(library, body=body, files={"a.md": ""})
    studio = launch(library)
    studio.answer("Move")
    studio.do("move_section")
    assert (folder / "references/rare-kinds.md").read_text() == "## Rare kinds\n\nSee [a](../a.md).\n"
    assert "## Rare kinds\n\nRead [references/rare-kinds.md](references/rare-kinds.md) when you need" in studio.text
    studio.do("undo")
    assert (studio.text, (folder / "references").exists()) == (skill_text(body=body), False)


def test_a_chip_says_why_a_target_refuses_and_offers_to_make_it_right(launch, library):
    write_skill(library, more="priority: 2\n")
    (library / ".skill-studio.yaml").write_text("targets: [claude-upload, codex]\n")
    studio = launch(library)
    assert chips(studio) == ["● claude.ai: will not load", "Codex: not read here"]
    studio.click(chips(studio)[0])
    assert any("priority" in note.text() for note in QApplication.activePopupWidget().findChildren(QLabel))
    studio.click("Make it right for claude.ai…")
    apply_plan(studio)
    studio.wait(lambda: chips(studio)[0] == "✓ claude.ai: loads")


def test_a_rule_is_silenced_and_heard_again(launch, library, command):
    write_skill(library, body="[a](gone.md)\n")
    studio = launch(library)
    studio.problems.setCurrentRow(0)
    studio.problems.customContextMenuRequested.emit(studio.problems.rect().center())
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "Silence for This Skill").trigger()
    menu.close()
    studio.wait(lambda: studio.problems_shown() == [])
    assert command("check", library, "--strict").returncode == 0
    studio.problems.itemClicked.emit(studio.problems.item(studio.problems.count() - 1))
    QApplication.processEvents()
    studio.click("Unsilence")
    studio.wait(studio.problems_shown)


def test_a_missing_part_of_the_description_is_started_by_its_chip(launch, library):
    write_skill(library, description="Plans watering for ferns")
    studio = launch(library)
    assert [chip.text()[0] for chip in (studio.says_gives, studio.says_when, studio.says_when_not)] == ["✓", "+", "+"]
    studio.click("+ When to use")
    studio.type(studio.description, "asks about soil")
    assert studio.description.toPlainText() == "Plans watering for ferns. Use when the user asks about soil."
    studio.wait(lambda: studio.says_when.text().startswith("✓"))


def test_renaming_a_skill_to_a_neighbours_name_flags_both(launch, library):
    write_skill(library, "a")
    other = write_skill(library, "b", description="Something else entirely")
    studio = launch(library)
    studio.type(studio.widget("name"), "b", replace=True)
    studio.wait(lambda: any("same name" in problem for problem in studio.problems_shown()))
    studio.wait(lambda: studio.window.library.summaries[str(other)].warnings == 1)


def test_what_the_agent_sees_and_the_budget(launch, library):
    write_skill(
        library, ".claude/skills/a", body="Water $0. Read notes.md.\n", files={"notes.md": "十个汉字十个汉字十个"}
    )
    studio = launch(library)
    assert "of 8,000 characters" in studio.budget.text()
    studio.do("agent_view")
    studio.type(studio.sample_arguments, "ferns")
    studio.wait(lambda: "Water ferns." in studio.agent_view.toPlainText())
    assert "- a: Plans when to water" in studio.agent_view.toPlainText()
    assert "notes.md · about 10 tokens" in studio.agent_view.toPlainText()
