import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings

from skill_studio.app.i18n import speak

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A new, empty home folder, so that no test sees the machine's skills or settings."""
    folder = tmp_path_factory.mktemp("home")
    # Version managers put their Pythons' stand-ins in the real home.
    real_python = Path(getattr(sys, "_base_executable", sys.executable)).parent
    monkeypatch.setenv("PATH", f"{real_python}{os.pathsep}{os.environ['PATH']}")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("SKILL_STUDIO_HOME", str(folder / "studio"))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / ".local/share"))
    monkeypatch.setenv("SKILL_STUDIO_LANGUAGE", "en")
    speak("en")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def library(tmp_path):
    folder = tmp_path.resolve() / "my skills"
    folder.mkdir()
    return folder


@pytest.fixture
def corpus(tmp_path):
    """A writable copy of the real skills that the maintainers keep beside the checkout."""
    source = ROOT.parent / "shared" / "corpus"
    if not source.is_dir():
        pytest.skip("../shared/corpus, a folder of real skills, is not here")
    copy = shutil.copytree(source, tmp_path.resolve() / "corpus", symlinks=True)
    for path in [copy, *copy.rglob("*")]:
        path.chmod(path.stat().st_mode | 0o200)
    return copy


@pytest.fixture
def bare_python(tmp_path, monkeypatch):
    """A Python with no packages first on PATH, and a folder of tiny packages as the only index."""
    folder = tmp_path / "bare"
    venv.create(folder, symlinks=os.name != "nt")
    monkeypatch.setenv("PATH", f"{folder / ('Scripts' if os.name == 'nt' else 'bin')}{os.pathsep}{os.environ['PATH']}")
    index = tmp_path / "index"
    for package, module, version in (("requests", "requests", "2.99"), ("beautifulsoup4", "bs4", "4.99")):
        (index / package).mkdir(parents=True)
        name, info = f"{package}-{version}-py3-none-any.whl", f"{package}-{version}.dist-info"
        (index / package / "index.html").write_text(f'<a href="{name}">{name}</a>')
        with zipfile.ZipFile(index / package / name, "w") as wheel:
            wheel.writestr(f"{module}.py", f"NAME = {package!r}")
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")
    for name, value in {"UV_DEFAULT_INDEX": index.as_uri(), "UV_OFFLINE": "1", "UV_NO_CONFIG": "1"}.items():
        monkeypatch.setenv(name, value)
    return folder


@pytest.fixture
def command():
    def run(*words, **options):
        return subprocess.run(
            [sys.executable, "-m", "skill_studio", *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            check=False,
            **{"cwd": ROOT, **options},
        )

    return run
