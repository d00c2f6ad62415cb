import io
import os
import stat
import tempfile
import zipfile
from contextlib import closing

import pytest

from skill_studio.app import limits
from skill_studio.app.errors import Cancelled, StudioError
from skill_studio.app.progress import Progress
from skill_studio.hosts.targets import all_targets
from skill_studio.library.contents import contents_of, fingerprint
from skill_studio.library.discovery import scan
from skill_studio.library.history import contents_in, snapshots_of
from skill_studio.running import setups
from skill_studio.sharing.downloads import downloads_for
from skill_studio.sharing.importing import Delivery, bring_in
from skill_studio.sharing.packing import UPLOAD, plan_package, write_package
from tests.support import serving, skill_text, tree_of, write_skill

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs modes and symbolic links")
SKILL = skill_text().encode()
KEY = "ghp_" + "q7Zr2LmX9vB4nK8sT1wY6cD3fH5jP0aE2uGi"


class Link(str):
    pass


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK | 0o777) << 16 if isinstance(content, Link) else 0
            archive.writestr(entry, content, compression)
    return buffer.getvalue()


@pytest.fixture
def bring(tmp_path, library, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def run(source, replace=False):
        if isinstance(source, bytes):
            (tmp_path / "in.zip").write_bytes(source)
            source = tmp_path / "in.zip"
        with closing(Delivery(str(source), (all_targets()["spec"],), Progress())) as delivery:
            bring_in(delivery.arrivals, library, replace, Progress())
        return tree_of(library)

    yield run
    assert list(scratch.iterdir()) == []


@posix_only
def test_a_package_has_one_folder_its_modes_and_nothing_private(command, library, tmp_path):
    private = [
        ".env",
        "keys/me.pem",
        "evals/triggers.json",
        "__pycache__/a.pyc",
        ".git/config",
        ".git-credentials",
        "client_secret_1.json",
        ".a.swp",
        ".DS_Store",
    ]
    files = {"scripts/go.sh": "#!/bin/sh\n", "参考.md": "文", **dict.fromkeys(private, "[]")}
    skill = write_skill(library, more='metadata:\n  version: "1.2.0"\n', files=files)
    (skill / "scripts/go.sh").chmod(0o755)
    (tmp_path / "outside").write_text("secret")
    (skill / "out.txt").symlink_to(tmp_path / "outside")
    (skill / "alias.txt").symlink_to(".env")
    for _twice in range(2):
        result = command("pack", ".", cwd=skill)
    assert result.returncode == 0
    assert "out.txt" in result.stderr
    with zipfile.ZipFile(skill / "plant-care-1.2.0.skill") as archive:
        assert sorted(archive.namelist()) == [f"plant-care/{name}" for name in ("SKILL.md", "scripts/go.sh", "参考.md")]
    assert command("import", skill / "plant-care-1.2.0.skill", "--into", tmp_path / "new/skills").returncode == 0
    copy = tmp_path / "new/skills/plant-care"
    assert os.access(copy / "scripts/go.sh", os.X_OK)
    assert fingerprint(contents_of(copy)) == fingerprint(contents_of(skill))
    assert fingerprint(contents_of(copy)) in result.stdout


@pytest.mark.parametrize(
    "files",
    [{"a.py": f"T = '{KEY}'"}, {"big.txt": "x\n" * 300_000 + KEY}, {"notes.txt": KEY.encode("utf-16")}],
    ids=["script", "large", "utf-16"],
)
def test_a_key_stops_a_package_and_is_not_repeated(command, library, tmp_path, files):
    result = command("pack", write_skill(library, files=files), "-o", tmp_path / "a.zip")
    assert (result.returncode, (tmp_path / "a.zip").exists()) == (1, False)
    assert next(iter(files)) in result.stderr
    assert KEY not in result.stderr


def test_what_an_upload_refuses_is_packed_only_for_another_target(command, library, tmp_path):
    skill = write_skill(library, more="argument-hint: plant\n")
    assert command("pack", skill, "-o", tmp_path).returncode == 1
    assert command("pack", skill, "-o", tmp_path, "--target", "claude-code").returncode == 0
    assert command("pack", skill, "-o", skill / "SKILL.md", "--target", "spec").returncode != 0
    assert (skill / "SKILL.md").read_text().startswith("---")


def test_every_real_skill_that_packs_comes_back_identical(corpus, tmp_path):
    packed = 0
    for number, found in enumerate(scan(corpus).skills):
        package = plan_package(found.folder, all_targets()[UPLOAD])
        if package.obstacles:
            continue
        write_package(package, tmp_path / "p.skill", Progress())
        with closing(Delivery(str(tmp_path / "p.skill"), (), Progress())) as delivery:
            [folder] = bring_in(delivery.arrivals, tmp_path / "in" / str(number), False, Progress())
        assert tree_of(folder) == {name: (found.folder / name).read_bytes() for name in package.contents}
        packed += 1
    assert packed > 300


def test_several_skills_come_in_without_litter(bring):
    files = {
        "x/a/SKILL.md": SKILL,
        "x/b/skill.md": SKILL,
        "__MACOSX/x/a/._SKILL.md": "?",
        "x/a/._y": "?",
        "x/README": "",
    }
    assert bring(zipped(files)) == {"a/SKILL.md": SKILL, "b/skill.md": SKILL}


def test_a_skill_at_the_top_of_an_archive_gets_a_folder_of_its_name(bring):
    assert bring(zipped({"SKILL.md": SKILL, "refs\\a.md": "a"})) == {
        "plant-care/SKILL.md": SKILL,
        "plant-care/refs/a.md": b"a",
    }


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_chinese_names_with_no_flag_are_read(bring, encoding):
    # In GBK the second byte of 錦 is a backslash.
    name = "周报錦".encode(encoding)
    data = zipped({"Q" * len(name) + "/SKILL.md": SKILL}).replace(b"Q" * len(name), name)
    assert list(bring(data)) == ["周报錦/SKILL.md"]


def test_a_link_inside_the_skill_becomes_a_copy(bring):
    files = {"a/SKILL.md": SKILL, "a/docs/x.md": "x", "a/y.md": Link("docs/x.md"), "a/more": Link("docs")}
    assert bring(zipped(files)) == {
        "a/SKILL.md": SKILL,
        **dict.fromkeys(["a/docs/x.md", "a/y.md", "a/more/x.md"], b"x"),
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../evil": "x"}, "leaves"),
        ({"a/../../evil": "x"}, "leaves"),
        ({"a\\..\\..\\evil": "x"}, "leaves"),
        ({"/absolute/evil": "x"}, "leaves"),
        ({"C:/evil": "x"}, "leaves"),
        ({"a/out": Link("/etc")}, "link"),
        ({"a/out": Link("../b/x"), "b/x": "x"}, "link"),
        ({"a/one": Link("two"), "a/two": Link("one")}, "link"),
        ({"a/./SKILL.md": "other"}, "twice"),
        ({"a/x": "file", "a/x/y": "below a file"}, "unpacked"),
        ({"a/big": b"\0" * 3 * limits.MB}, "2 MB"),
        ({f"a/{number}": "" for number in range(50)}, "50 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_leaves_nothing(bring, library, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "PACKAGE_BYTES", 2 * limits.MB)
    monkeypatch.setattr(limits, "PACKAGE_FILES", 50)
    with pytest.raises(StudioError, match=cause):
        bring(zipped({"a/SKILL.md": SKILL, **files}))
    assert list(library.iterdir()) == []


def test_a_damaged_archive_is_refused_whatever_the_damage(bring, library):
    whole = zipped({"a/SKILL.md": SKILL})
    for at in range(len(whole)):
        try:
            files = bring(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        except StudioError:
            continue
        assert set(files.values()) == {SKILL}


@posix_only
def test_a_folder_with_a_link_that_leaves_it_is_refused(bring, tmp_path):
    skill = write_skill(tmp_path / "from")
    (skill / "out").symlink_to(tmp_path / "scratch/../in.txt")
    (tmp_path / "in.txt").write_text("mine")
    with pytest.raises(StudioError, match="link"):
        bring(skill)


def test_replacing_needs_consent_keeps_a_snapshot_and_ends_grants(bring, library):
    mine = write_skill(library, "a", files={"old.md": "old", ".env": "S=1", "evals/triggers.json": "[]"})
    setups.apply_choices(mine, "", {"TOKEN": ("hunter2", True)})
    before, package = tree_of(library), zipped({"A/SKILL.md": SKILL, "b/SKILL.md": SKILL})
    with pytest.raises(StudioError, match="already has"):
        bring(package)
    assert tree_of(library) == before
    assert bring(package, replace=True) == {
        "a/SKILL.md": SKILL,
        "a/.env": b"S=1",
        "a/evals/triggers.json": b"[]",
        "b/SKILL.md": SKILL,
    }
    assert contents_in(snapshots_of(mine)[1])["old.md"].read() == b"old"
    assert (setups.granted_values(mine).values, setups.untried_imports([mine])) == ({}, [mine])


@posix_only
def test_replacing_never_writes_through_a_link(bring, library, tmp_path):
    elsewhere = write_skill(tmp_path, "elsewhere", files={"docs/x.md": "mine"})
    before = tree_of(elsewhere)
    (library / "a").symlink_to(elsewhere)
    (write_skill(library, "b") / "docs").symlink_to(elsewhere / "docs")
    bring(zipped({f"{name}/{file}": "new" for name in "ab" for file in ("SKILL.md", "docs/x.md")}), replace=True)
    assert tree_of(elsewhere) == before
    assert set(tree_of(library).values()) == {b"new"}


def test_a_cancelled_import_leaves_nothing(library, tmp_path):
    progress = Progress()
    with closing(Delivery(str(write_skill(tmp_path)), (), progress)) as delivery, pytest.raises(Cancelled):
        progress.cancel()
        bring_in(delivery.arrivals, library / "new/skills", False, progress)
    assert list(library.iterdir()) == []


def test_the_first_run_after_an_import_says_what_it_may_do(command, library, tmp_path):
    skill = write_skill(tmp_path, files={"scripts/go.py": "open('ran', 'w')"})
    assert "Script: scripts/go.py" in command("import", skill, "--into", library).stdout
    assert not (library / "plant-care/ran").exists()
    said = [command("run", library / "plant-care", "go.py").stderr for _twice in range(2)]
    assert ["your own permissions" in text for text in said] == [True, False]


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("/files/pack.zip", ["a", "b"]),
        ("/me/repo", ["a", "b"]),
        ("/me/repo/tree/feature/x/skills/b", ["b"]),
        ("/me/repo/blob/feature/x/skills/a/SKILL.md", ["a"]),
    ],
)
def test_an_address_is_fetched(bring, path, names):
    archive = zipped({f"repo-main/skills/{name}/SKILL.md": SKILL for name in "ab"})
    pages = dict.fromkeys(["/files/pack.zip", "/me/repo/archive/HEAD.zip", "/me/repo/archive/feature/x.zip"], archive)
    pages["/me/repo"] = b"<html>"
    with serving(lambda request: (200, {}, pages[request.path]) if request.path in pages else (404, {}, b"")) as host:
        assert sorted(bring(host + path)) == [f"{name}/SKILL.md" for name in names]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b""), "404"),
        ((200, {}, b"<html>"), "not a zip"),
        (None, "connection broke"),
        ((200, {"Content-Length": 10**10}, b"x" * 70_000), "200 MB"),
    ],
    ids=["absent", "page", "dropped", "huge"],
)
def test_a_failed_download_names_its_cause_and_no_token(bring, reply, cause):
    with serving(lambda _request: reply) as host, pytest.raises(StudioError, match=cause) as refusal:
        bring(f"{host}/a.zip?token=hunter2")
    assert "hunter2" not in str(refusal.value)


def test_a_repository_on_github_is_asked_for_as_an_archive():
    assert [each.address for each in downloads_for("github.com/me/repo.git")] == [
        "https://github.com/me/repo/archive/HEAD.zip"
    ]


def test_a_folder_that_is_no_skill_is_never_replaced(bring, library):
    write_skill(library, "a/one")
    with pytest.raises(StudioError, match="not a skill"):
        bring(zipped({"a/SKILL.md": SKILL}), replace=True)
    assert list(tree_of(library)) == ["a/one/SKILL.md"]
