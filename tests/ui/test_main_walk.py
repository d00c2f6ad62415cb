import pytest

from skill_studio.library.samples import copy_samples
from tests.support import outside_the_description, read_fields, write_skill


def walk(studio, skill, folder):
    before = (folder / "SKILL.md").read_text("utf-8")
    studio.pick(skill)
    studio.type(studio.phrase, "When should I repot my bonsai?")
    studio.wait(studio.verdict.text)
    assert skill not in studio.verdict.text()

    studio.description.setFocus()
    studio.press("Ctrl+A", "Del")
    assert any("no description" in problem for problem in studio.problems_shown())
    reworded = "Bonsai care: says when to repot a bonsai. Do not use for lawns."
    studio.type(studio.description, reworded)
    studio.wait(lambda: f"Likely loads {skill}" in studio.verdict.text())
    assert not any("no description" in problem for problem in studio.problems_shown())
    assert studio.save_state.text() == "Unsaved changes"

    studio.press("Ctrl+S")
    after = (folder / "SKILL.md").read_text("utf-8")
    assert read_fields(after)["description"] == reworded
    assert outside_the_description(after) == outside_the_description(before)
    assert studio.save_state.text() == "All changes saved"

    studio.do("samples")
    studio.wait(lambda: "stock-return" in studio.listed())
    studio.pick("stock-return")
    studio.press("Ctrl+6")
    for number, value in enumerate(["40", "52", "100"]):
        studio.type(studio.widget(f"blank_{number}"), value)
    studio.click("Run")
    studio.wait(lambda: "Finished" in studio.output.toPlainText())
    assert "+30.00%" in studio.output.toPlainText()


def test_the_main_job_on_a_small_library(launch, library):
    write_skill(library, "first")
    folder = write_skill(library, "second", more="# a comment\nversion: 1.10\n")
    walk(launch(library), "second", folder)


def test_the_main_job_on_real_skills(launch, corpus):
    walk(launch(corpus), "brand-guidelines", corpus / "anthropics+skills/skills/brand-guidelines")


@pytest.mark.timeout(600)
def test_every_real_skill_saves_unchanged_and_a_new_description_changes_nothing_else(launch, corpus):
    studio = launch(corpus)
    rows, description = studio.skill_rows(), studio.description
    assert len(rows) == len(list(corpus.rglob("SKILL.md")))
    for row in rows:
        path = row.skill / "SKILL.md"
        original = path.read_bytes()
        studio.tree.setCurrentItem(row)
        studio.window.commands["save"].trigger()
        assert path.read_bytes() == original, path

        reworded = f'New: #1 "天气" {description.toPlainText()}'
        description.setPlainText(reworded)
        studio.window.commands["save"].trigger()
        before, after = original.decode(), path.read_bytes().decode()
        assert read_fields(after) == read_fields(before) | {"description": reworded}, path
        assert outside_the_description(after) == outside_the_description(before), path

        # Written out again from the editor's own text, it is still the same file.
        studio.window.commands["undo"].trigger()
        studio.window.commands["save"].trigger()
        assert path.read_bytes() == original, path


def test_the_first_launch_opens_editable_samples_and_later_ones_remember(launch, library):
    write_skill(library)
    first = launch()
    assert first.window.workspace.skill == copy_samples() / "weather-check"
    assert first.problems_shown() == []
    first.window.folder_actions.open([library])
    first.window.resize(760, 700)
    first.do("theme_dark")
    first.window.close()

    second = launch()
    assert {"plant-care", "weather-check"} <= set(second.listed())
    assert second.window.workspace.skill == library / "plant-care"
    assert second.window.height() == first.window.height()
    assert second.window.palette().window().color().lightness() < 60
