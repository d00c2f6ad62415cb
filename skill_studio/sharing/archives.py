"""Reading a zip that somebody else made. Links in it become copies, so nothing unpacked can lead anywhere."""

import posixpath
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.private import is_litter
from skill_studio.library.contents import Content, require_within_limits
from skill_studio.skill.names import is_skill_file

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_MOST_HOPS = 8
_LONGEST_LINK = 4096


def contents_in_archive(archive: ZipFile, title: str, is_wanted: Callable[[str], bool]) -> dict[str, Content]:
    """Only the sizes that it declares are trusted: `zipfile` reads no further than those."""
    entries: dict[str, ZipInfo] = {}
    for spelt, entry in zip(_names(archive), archive.infolist(), strict=True):
        name = _safe(spelt)
        if spelt.endswith(("/", "\\")) or not name or is_litter(name) or not is_wanted(name):
            continue
        if entries.setdefault(name, entry) is not entry:
            raise StudioError(_("The archive holds {name} twice.").format(name=name))
    require_within_limits(title, len(entries), sum(entry.file_size for entry in entries.values()))
    files = {name: entry for name, entry in entries.items() if not _is_link(entry)}
    skills = {posixpath.dirname(name) for name in entries if is_skill_file(posixpath.basename(name))}
    copies: dict[str, ZipInfo] = {}
    for link in entries.keys() - files.keys():
        copies.update(_copies_for(link, _followed(archive, entries, link, skills), files))
        require_within_limits(title, len(files) + len(copies), 0)
    files = copies | files
    require_within_limits(title, len(files), sum(entry.file_size for entry in files.values()))
    return {
        name: Content(entry.file_size, _mode(entry), partial(_read, archive, entry, name))
        for name, entry in files.items()
    }


def _names(archive: ZipFile) -> list[str]:
    """The Finder writes UTF-8 and Chinese Windows GBK, neither saying so, and `zipfile` reads both as CP437."""
    entries = archive.infolist()
    for encoding in ("utf-8", "gb18030"):
        try:
            return [
                entry.orig_filename
                if entry.flag_bits & _UTF8_NAME
                else entry.orig_filename.encode("cp437").decode(encoding)
                for entry in entries
            ]
        except UnicodeError:
            continue
    return [entry.orig_filename for entry in entries]


def _safe(spelt: str) -> str:
    parts = spelt.replace("\\", "/").split("/")
    # Windows drops a name's last dots and spaces, and reads "C:" in any part as a drive.
    leaves = any(re.fullmatch(r"\.\.[. ]*|[A-Za-z]:.*", part) for part in parts)
    if leaves or "\0" in spelt or (len(parts) > 1 and not parts[0] and any(parts)):
        raise StudioError(_("The archive was refused: the path {name} leaves its folder.").format(name=spelt))
    return "/".join(part for part in parts if part not in ("", "."))


def _is_link(entry: ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def _followed(archive: ZipFile, entries: dict[str, ZipInfo], link: str, skills: set[str]) -> str:
    holders = [skill for skill in skills if not skill or link.startswith(f"{skill}/")]
    bound, name = min(holders, key=len, default=""), link
    for _hop in range(_MOST_HOPS):
        if name not in entries or not _is_link(entries[name]):
            return name
        if entries[name].file_size > _LONGEST_LINK:
            break
        target = _read(archive, entries[name], name).decode(errors="replace").replace("\\", "/")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
        if (
            re.match(r"/|[A-Za-z]:", target)
            or name.split("/")[0] == ".."
            or (bound and not f"{name}/".startswith(f"{bound}/"))
        ):
            break
    raise link_refusal(link)


def link_refusal(name: str) -> StudioError:
    return StudioError(
        _("It was refused: {name} is a link that leads out of the skill, or to nothing.").format(name=name)
    )


def _copies_for(link: str, target: str, files: dict[str, ZipInfo]) -> Iterator[tuple[str, ZipInfo]]:
    if target in files:
        yield link, files[target]
    elif not link.startswith(f"{target}/"):
        yield from (
            (link + name[len(target) :], entry) for name, entry in files.items() if name.startswith(f"{target}/")
        )


def _mode(entry: ZipInfo) -> int:
    return (entry.external_attr >> 16) & 0o777 or 0o644


def _read(archive: ZipFile, entry: ZipInfo, name: str) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise StudioError(_("The archive needs a password. Unpack it yourself, and import the folder."))
    # The other methods unpack a whole block before its size can be judged.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise StudioError(_("The archive is compressed in an unusual way. Unpack it yourself, and import the folder."))
    try:
        with archive.open(entry) as file:
            return b"".join(iter(partial(file.read, limits.MB), b""))
    except (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError):
        raise StudioError(_("The archive is damaged: {name} cannot be read.").format(name=name)) from None
