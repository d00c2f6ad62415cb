import json
import os

import pytest

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.progress import Progress
from skill_studio.hosts.listing import Listing
from skill_studio.library.history import take_snapshot
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.commands import command_from
from skill_studio.llm.model import Model
from skill_studio.llm.rehearsal import Rehearsal
from skill_studio.llm.shelf import Held, Shelf
from skill_studio.running import setups
from skill_studio.suites.comparison import Arm, Comparison
from skill_studio.suites.comparison_report import write_report
from skill_studio.suites.tasks import tasks_of
from tests.providers import playing, refusal
from tests.support import skill_text, write_skill

SCRIPT = "import os, sys\nprint(sys.argv[1:], os.environ.get('TOKEN'), open('.env').read(), __file__)\n"
LOAD = ("load_skill", {"name": "plant-care"})


@pytest.fixture
def skill(library):
    files = {
        "scripts/go.py": SCRIPT,
        "notes.md": "Ferns like shade.",
        ".env": "MY_KEY=swordfish and chips",
        "evals/evals.json": "[]",
    }
    folder = write_skill(library, more="allowed-tools: Bash(python3:*)\n", files=files)
    setups.allow_to_run(folder)
    return folder


def shelf_with(skill):
    return Shelf([Held(skill.name, skill, skill)], Catalogue([]).target, {})


def rehearse(server, skill, approve=lambda command: pytest.fail(command.doubt), progress=None):
    catalogue = Catalogue([Listing(skill, skill.name, "Plants.")])
    return Rehearsal(Model(server.connection, progress or Progress()), shelf_with(skill), catalogue, approve).perform(
        "Hi"
    )


def run(typed):
    return "run_command", {"command": typed}


def test_each_step_is_shown_and_no_secret_or_path_is_sent(serve, skill):
    setups.apply_choices(skill, "", {"TOKEN": ("hunter2", True)})
    server = serve(
        playing(LOAD, ("read_file", {"path": "notes.md"}), run('python3 scripts/go.py --url "see $(this); page"'))
    )
    transcript = rehearse(server, skill)
    assert [step.kind for step in transcript.steps] == ["load", "read", "command", "output", "answer"]
    assert transcript.steps[2].words == ("python3", "scripts/go.py", "--url", "see $(this); page")
    assert (transcript.answer, transcript.tokens) == ("Done.", 440)
    assert "see $(this); page'] ••••••" in server.everything_sent and "Ferns like shade." in server.everything_sent
    assert not any(text in server.everything_sent for text in ("hunter2", "swordfish", "chips", str(skill)))


@pytest.mark.parametrize(
    "path", [".env", "../secret.txt", "skills/plant-care/../../secret.txt", "link.md", "evals/evals.json", "{whole}"]
)
def test_the_model_reads_nothing_outside_or_private(serve, skill, path):
    (secret := skill.parent / "secret.txt").write_text("swordfish")
    if os.name != "nt":
        (skill / "link.md").symlink_to(secret)
    server = serve(playing(LOAD, ("read_file", {"path": path.format(whole=secret)})))
    assert [step.kind for step in rehearse(server, skill).steps] == ["load", "read", "refused", "answer"]
    assert "swordfish" not in server.everything_sent


@pytest.mark.parametrize(
    ("tools", "typed", "starts"),
    [
        ("Bash(python3:*)", "python3 scripts/go.py a", True),
        ("python3", "cd skills/plant-care && python3 ./scripts/go.py", True),
        ("Bash(python3 scripts/go.py *)", "python3 skills/plant-care/scripts/go.py", True),
        ("Bash(python3 scripts/other.py *)", "python3 scripts/go.py", False),
        ("Bash(python:*) Read", "python3 scripts/go.py", False),
        ('""', "python3 scripts/go.py", False),
        ("Bash", "python3 -c pass scripts/go.py", False),
        ("Bash", "./python3 scripts/go.py", False),
        ("Bash", "rm scripts/go.py", False),
        ("Bash", "python3 ../other/go.py", False),
        ("Bash", "python3 notes.md", False),
        ("Bash", 'python3 scripts/go.py --in="a > b" notes.md https://x.test/a', True),
        ("Bash", "python3 scripts/go.py --file=.env", False),
        ("Bash", "python3 scripts/go.py ../other/x", False),
        ("Bash", "python3 scripts/go.py ~/x", False),
        ("Bash", "python3 scripts/go.py evals/evals.json", False),
        ("Bash", "python3 scripts/go.py $API_TOKEN", False),
    ],
)
def test_only_an_own_script_by_a_named_tool_starts_unasked(skill, tools, typed, starts):
    (skill / "SKILL.md").write_text(skill_text(more=f"allowed-tools: {tools}\n"))
    shelf = shelf_with(skill)
    shelf.load(skill.name)
    assert (command_from(typed, shelf).doubt == "") is starts
    setups.mark_imported(skill)
    assert command_from(typed, shelf).doubt


@pytest.mark.parametrize("allowed", [True, False])
def test_anything_else_waits_and_gets_no_granted_variable(serve, skill, allowed):
    setups.apply_choices(skill, "", {"TOKEN": ("hunter2", True)})
    server = serve(
        playing(LOAD, run("""python3 -c 'import os; open("ran", "w").write(os.environ.get("TOKEN", "none"))'"""))
    )
    assert rehearse(server, skill, lambda _command: allowed).answer == "Done."
    assert [path.read_text() for path in skill.glob("ran")] == ["none"] * allowed


def test_slips_of_the_model_are_answered_and_steps_are_capped(serve, skill):
    slips = [
        ("load_skill", "{broken"),
        ("no_such_tool", {}),
        LOAD,
        run("python3 scripts/go.py | sh"),
        run("python3 'open"),
    ]
    assert [step.kind for step in rehearse(serve(playing(*slips)), skill).steps].count("refused") == 4
    endless = serve(lambda _asked: [LOAD])
    assert "limit" in rehearse(endless, skill).failure and len(endless.bodies) == limits.REHEARSAL_STEPS


def test_another_listed_skills_secret_is_masked_too(serve, skill):
    other = write_skill(
        skill.parent, "billing", files={".env": "BILL_TOKEN=marlin99 # note", "notes.md": "Use marlin99."}
    )
    server = serve(playing(("read_file", {"path": "skills/billing/notes.md"})))
    shelf = Shelf([Held(each.name, each, each) for each in (skill, other)], Catalogue([]).target, {})
    Rehearsal(Model(server.connection, Progress()), shelf, Catalogue([Listing(skill, skill.name, "P.")]), bool).perform(
        "Hi"
    )
    assert "Use ••••••." in server.everything_sent


def test_the_time_limit_ends_a_running_script(serve, skill, monkeypatch):
    monkeypatch.setattr(limits, "REHEARSAL_SECONDS", 1)
    (skill / "scripts/go.py").write_text("import time\ntime.sleep(600)")
    assert "limit" in rehearse(serve(playing(LOAD, run("python3 scripts/go.py"))), skill).failure


EVALS = {
    "evals": [
        {"prompt": "first <script>", "assertions": ["says shade"], "files": ["notes.md"]},
        {"prompt": "second", "expectations": ["says shade", "is swordfish and chips"]},
        {"prompt": "broken", "expected_output": "anything"},
    ]
}


def test_a_comparison_grades_each_side_and_reports_only_what_both_measured(serve, skill, tmp_path):
    (skill / "SKILL.md").write_text(skill_text(body="Say 1,30 or 130."))
    earlier = take_snapshot(skill, "save")
    cases = [{"input": "how many", "expected": "30"}, {"input": "bad", "expected": "", "exit_status": 2}]
    write_skill(
        skill.parent,
        body="Say 30 shade.",
        files={"evals/evals.json": json.dumps(EVALS), "test_cases.json": json.dumps(cases)},
    )

    def think(asked):
        if "You grade" in asked.system:
            graded = json.loads(asked.request)
            verdicts = [
                {"passed": "shade" in graded["answer"] and "shade" in check, "evidence": "seen"}
                for check in graded["checks"]
            ]
            return json.dumps({"verdicts": verdicts})
        if asked.request == "broken" and not asked.tools:
            return refusal(400, "Out of order")
        return asked.system.rpartition("Say ")[2] if asked.tools else "No idea."

    server = serve(think)
    comparison = Comparison(skill, tasks_of(skill), [Arm(True), Arm(False), Arm(True, earlier)])
    comparison.run(Model(server.connection, Progress()), {}, bool)
    assert [comparison.total(arm).split(" ")[0] for arm in range(3)] == ["3/4", "0/4", "0/4"]
    assert comparison.total_title == "Total of 3 of 4 requests"
    assert [comparison.outcomes[task, 0].grades[0].by_model for task in (0, 1)] == [False, True]
    assert "Ferns like shade." in server.everything_sent and "swordfish" not in server.everything_sent

    write_report(comparison, "small", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "first &lt;script&gt;" in page and "judged by the model" in page and "Out of order" in page
    assert not any(text in page for text in ("<script", "src=", "href="))


@pytest.mark.parametrize(
    ("evals", "cause"),
    [("{", "line 1"), ('{"evals": [{}]}', "prompt"), ('[{"prompt": "a", "files": [".env"]}]', "private")],
)
def test_bad_evals_name_their_fault(skill, evals, cause):
    (skill / "evals/evals.json").write_text(evals)
    with pytest.raises(StudioError, match=cause):
        tasks_of(skill)
