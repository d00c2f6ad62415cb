"""Builds, for this system, the download that needs no Python: python packaging/bundle.py

It needs the `bundle` extra, and leaves the program and its archive in dist/.
"""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtGui import QGuiApplication, QIcon

from skill_studio import __version__

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"
LEAD = """Skill Studio's download holds the software below, each under its own licence.

Qt and Qt for Python (PySide6, Shiboken6) are used under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0.html). They are unchanged, and are separate libraries that you may replace.
Their source is at https://download.qt.io/official_releases/.
The program starts through PyInstaller's bootloader, which is under the GPL with an exception for bundled programs.
"""


def shipped_packages() -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    pending = ["skill-studio"]
    while pending:
        package = metadata.distribution(pending.pop())
        if found.setdefault(package.name, package) is package:
            wanted = map(Requirement, package.requires or ())
            pending += [each.name for each in wanted if not each.marker or each.marker.evaluate({"extra": ""})]
    return [found[name] for name in sorted(found, key=str.lower) if name != "skill-studio"]


def write_notices() -> None:
    pythons = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    sections = {f"Python {platform.python_version()}": [path.read_text("utf-8") for path in pythons if path.exists()]}
    for package in shipped_packages():
        about = package.metadata
        named = [about.get("License-Expression") or about.get("License") or ""]
        named += [line for line in about.get_all("Classifier", []) if line.startswith("License")]
        files = (
            file
            for file in package.files or ()
            if re.match(r"(?i)licen[cs]e|copying|notice", file.name) and file.suffix not in (".py", ".pyc")
        )
        sections[f"{package.name} {package.version}"] = [
            *named,
            *(file.read_binary().decode(errors="replace") for file in files),
        ]
    texts = ("\n\n".join([f"{'=' * 80}\n{title}", *filter(None, parts)]) for title, parts in sections.items())
    NOTICES.write_text("\n\n".join([LEAD, *texts]), "utf-8")


def add_system_notices(folder: Path) -> None:
    """PyInstaller copies the system's own libraries too. Debian and Ubuntu keep each one's terms in one place."""
    if not shutil.which("dpkg"):
        return
    names = [f"*/{path.name}" for path in (folder / "_internal").glob("lib*.so*") if not path.is_symlink()]
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True, check=False).stdout
    with (folder / NOTICES.name).open("a", encoding="utf-8") as notices:
        for owner in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (terms := Path("/usr/share/doc", owner, "copyright")).exists():
                notices.write(f"\n\n{'=' * 80}\n{owner}\n\n{terms.read_text('utf-8', 'replace')}")


def draw_icons() -> None:
    _application = QGuiApplication(["bundle", "-platform", "offscreen"])
    for kind, pixels in (("ico", 256), ("icns", 512)):
        if not QIcon(str(ROOT / "resources/icon.svg")).pixmap(pixels).save(str(BUILD / f"icon.{kind}")):
            sys.exit(f"Qt could not write icon.{kind}")


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    write_notices()
    draw_icons()
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/skill-studio.spec"],
        cwd=ROOT,
        check=True,
    )
    folder = DIST / "skill-studio"
    name = str(DIST / f"skill-studio-{__version__}-{platform.system()}-{platform.machine()}".lower())
    shutil.copy(NOTICES, folder)
    if sys.platform == "darwin":
        # Only ditto keeps an application's links and signature.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / "Skill Studio.app", f"{name}.zip"], check=True)
        return
    if sys.platform == "linux":
        add_system_notices(folder)
        shutil.copy(ROOT / "resources/icon.svg", folder / "skill-studio.svg")
        for file in ("skill-studio.desktop", "add-to-menu.sh"):
            shutil.copy(ROOT / "packaging" / file, folder)
    shutil.make_archive(name, "gztar" if sys.platform == "linux" else "zip", DIST, folder.name)


if __name__ == "__main__":
    main()
