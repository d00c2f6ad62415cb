"""Where the studio's own files live."""

import os
import sys
from pathlib import Path

IS_BUNDLED: bool = getattr(sys, "frozen", False)
_PACKAGE = Path(__file__).parent.parent
# A wheel or a bundle carries resources/ and skills/ inside the package; a checkout keeps them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _SHIPPED / "resources"
SHIPPED_SAMPLES = _SHIPPED / "skills"


DEMO_VARIABLE = "SKILL_STUDIO_DEMO"


def demo_folder() -> Path | None:
    """In the demo, the throwaway folder that stands in for the home folder, the settings and the data."""
    return Path(folder) if (folder := os.environ.get(DEMO_VARIABLE)) else None


def home_folder() -> Path:
    return demo_folder() or Path.home()


def config_folder() -> Path:
    return _own_folder("config")


def data_folder() -> Path:
    return _own_folder("data")


def cache_folder() -> Path:
    return _own_folder("cache")


def _own_folder(kind: str) -> Path:
    if kind != "cache" and (demo := demo_folder()):
        return demo / kind
    if home := os.environ.get("SKILL_STUDIO_HOME"):
        return Path(home, kind).absolute()
    import platformdirs

    return Path(getattr(platformdirs.PlatformDirs("skill-studio", appauthor=False), f"user_{kind}_dir"))


def shorten(path: Path) -> str:
    """A path as people write it, with ~ for the home folder."""
    home = home_folder()
    return str("~" / path.relative_to(home)) if path.is_relative_to(home) else str(path)
