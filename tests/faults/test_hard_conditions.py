"""Real kills, a real full disk, real permissions and the system's own limits. Linux only."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from skill_studio.app import limits
from skill_studio.app.atomic import TEMPORARY_SUFFIX
from skill_studio.library.history import snapshots_of
from tests.support import files_in, skill_text, tree_of, write_skill

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
STUDIO = [sys.executable, "-m", "skill_studio"]

KILLED_SAVING = """
import itertools, os, random, signal, sys, time
from pathlib import Path
from skill_studio.library import history
from skill_studio.library.files import read_text_file
from skill_studio.library.saving import save_in_skill
skill, chance, seen = Path(sys.argv[1]), random.Random(0), set()
for _kill in range(200):
    if not (child := os.fork()):
        for letter in itertools.cycle("abc"):
            warning = save_in_skill(skill, "SKILL.md", read_text_file(skill / "SKILL.md"), letter * 300_000)[1]
            if warning:
                os._exit(1)
    time.sleep(chance.uniform(0.002, 0.03))
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    text = (skill / "SKILL.md").read_text()
    assert text == text[0] * 300_000
    seen.add(text[0])
assert len(seen) > 1
"""

UNWATCHABLE = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel
from skill_studio.app.settings import Settings
from skill_studio.ui.application import start_qt
from skill_studio.ui.window import Window
application, library = start_qt(), Path(sys.argv[1])
window = Window(Settings(), [library])
window.show()
def look():
    if note := window.findChild(QLabel, "unwatched"):
        (library / "s39/SKILL.md").write_text("---\\nname: s39\\ndescription: Changed outside\\n---\\n")
        window.library.refresh()
        if window.library.summaries[str(library / "s39")].description == "Changed outside":
            print(note.text())
            window.close()
timer = QTimer(interval=200)
timer.timeout.connect(look)
timer.start()
application.exec()
"""


def in_own_namespace(set_up, *command):
    """Runs a command where mounts and limits are its own."""
    isolated = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c"]
    if not shutil.which("unshare") or subprocess.run([*isolated, set_up], capture_output=True, check=False).returncode:
        pytest.skip("this system gives no private namespace")
    words = [*isolated, f'{set_up} && exec "$@"', "-", *command]
    return subprocess.run(words, capture_output=True, text=True, check=False, timeout=100)


def test_200_kills_during_saves_leave_a_whole_file_and_a_whole_history(library, command):
    skill = write_skill(library, text="a" * 300_000)
    subprocess.run([sys.executable, "-c", KILLED_SAVING, skill], check=True)
    assert all(len(set(files_in(each)["SKILL.md"])) == 1 == len(files_in(each)) for each in snapshots_of(skill))
    (skill / f".left{TEMPORARY_SUFFIX}").touch()
    for path in skill.glob(f"*{TEMPORARY_SUFFIX}"):
        os.utime(path, (0, 0))
    command("set", skill, "name", "a")
    assert os.listdir(skill) == ["SKILL.md"]


@pytest.mark.parametrize(
    "action",
    ["set DISK/plant-care description " + "x" * 9000, "import NEW --into DISK --replace", "pack NEW -o DISK"],
    ids=["save", "import", "pack"],
)
def test_a_full_disk_is_named_and_nothing_is_lost(library, tmp_path, action):
    old, new = write_skill(tmp_path / "old"), write_skill(library, files={"big.bin": os.urandom(20_000)})
    (disk := tmp_path / "disk").mkdir()
    fill = f"mount -t tmpfs -o size=64k none '{disk}' && cp -r '{old}' '{disk}' && ! cat /dev/zero > '{disk}/filler'"
    words = [word.replace("DISK", str(disk)).replace("NEW", str(new)) for word in action.split()]
    after = f"""status=$?; rm '{disk}/filler'; cp -r '{disk}' '{tmp_path}/after'; exit $status"""
    result = in_own_namespace(f"{fill} 2>/dev/null", "sh", "-c", f'"$@"; {after}', "-", *STUDIO, *words)
    assert (result.returncode, "No space left" in result.stderr.splitlines()[-1]) == (2, True)
    assert tree_of(tmp_path / "after") == tree_of(old.parent)


@pytest.mark.parametrize(
    ("locked", "mode", "action"), [("SKILL.md", 0o444, "set"), (".", 0o555, "set"), ("docs", 0, "pack")]
)
def test_a_lack_of_permission_is_named_and_nothing_is_lost(library, locked, mode, action):
    skill = write_skill(library, files={"docs/a.md": "a"})
    before, unprivileged = (
        tree_of(library),
        ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0),
    )
    if unprivileged and (
        not shutil.which("setpriv") or subprocess.run([*unprivileged, "true"], check=False).returncode
    ):
        pytest.skip("root may write any file")
    (skill / locked).chmod(mode)
    words = [skill, "description", "New"] if action == "set" else [skill, "-o", library]
    result = subprocess.run([*unprivileged, *STUDIO, action, *words], capture_output=True, text=True, check=False)
    (skill / locked).chmod(0o755)
    assert (result.returncode, "Permission denied" in result.stderr, tree_of(library)) == (2, True, before)


def test_more_folders_than_the_system_can_watch_are_still_followed(library):
    for number in range(40):
        write_skill(library, f"s{number}")
    result = in_own_namespace(
        "echo 10 > /proc/sys/user/max_inotify_watches", sys.executable, "-c", UNWATCHABLE, library
    )
    assert "Too many folders to watch" in result.stdout


def capped(*words):
    """Half a gigabyte, and twenty seconds of the processor. Passing either kills it."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (512 * limits.MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    return subprocess.run([*STUDIO, *words], capture_output=True, text=True, check=False, preexec_fn=cap)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("more", "files", "limit"),
    [
        ("", {"SKILL.md": 4096 * limits.MB}, "2 MB"),
        ("a: " + "x" * 70_000 + "\n", {}, "64"),
        ("a: " + "[" * 20_000 + "]" * 20_000 + "\n", {}, "32"),
        (LAUGHS, {}, "10,000"),
        ("", {"scripts/big.py": 4096 * limits.MB}, "256 kB"),
    ],
    ids=["file", "frontmatter", "depth", "aliases", "script"],
)
def test_a_skill_past_a_limit_is_told_so_and_its_neighbour_is_unaffected(library, more, files, limit):
    write_skill(library, "good")
    skill = write_skill(library, "large", text=skill_text("large", more=more), files={"scripts/big.py": ""})
    for name, size in files.items():
        os.truncate(skill / name, size)
    good, large = json.loads(capped("check", library, "--format", "json").stdout)["skills"]
    assert any(limit in finding["message"] for finding in large["findings"])
    assert {finding["severity"] for finding in good["findings"]} == {"hint"}


def test_a_package_past_its_limits_is_refused(library, tmp_path):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a/SKILL.md", skill_text())
        with archive.open("a/zeros", "w") as file:
            file.writelines([bytes(limits.MB)] * 201)
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for name in ["SKILL.md", *range(limits.PACKAGE_FILES)]:
            archive.writestr(f"a/{name}", "")
    assert "200 MB" in capped("import", tmp_path / "big.zip", "--into", library).stderr
    assert "10,000 files" in capped("import", tmp_path / "many.zip", "--into", library).stderr
    assert os.listdir(library) == []
    os.truncate(write_skill(library, files={"big.bin": ""}) / "big.bin", 4096 * limits.MB)
    assert "200 MB" in capped("pack", library / "plant-care", "-o", tmp_path).stderr


def test_output_and_a_search_past_their_limits_are_cut_short(library):
    skill = write_skill(library, "a", files={"a.py": "for _ in range(1000): print('x' * 10**6)"})
    ran = capped("run", skill, "a.py")
    assert (len(ran.stdout), "5 MB" in ran.stderr) == (limits.OUTPUT_BYTES, True)
    for number in range(limits.SCAN_FOLDERS):
        os.mkdir(f"{library}/z{number}")
    checked = capped("check", library)
    assert (checked.returncode, "50,000" in checked.stderr, "1 skill checked" in checked.stdout) == (2, True, True)
