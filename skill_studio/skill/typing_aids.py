"""What the editor does for the writer: continuing lists, and finding the file path at the cursor."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

_LIST_ITEM = re.compile(r"([ \t>]*)(?:([-+*])|(\d{1,9})([.)]))([ \t]+)(\[[ xX]\] )?")
_INDENT = re.compile(r"[ \t]*")
_LEAST_TYPED = 3
_LONGEST_PATH = 260


def list_item_prefix(line: str) -> str:
    """The indent and marker that start a list item, or "" for any other line."""
    return item[0] if (item := _LIST_ITEM.match(line)) else ""


def next_line_prefix(line: str, continue_lists: bool) -> str:
    """What the line after `line` starts with: the next list marker, or the same indent."""
    item = _LIST_ITEM.match(line) if continue_lists else None
    if not item:
        return indent[0] if (indent := _INDENT.match(line)) else ""
    lead, bullet, number, stop, gap, checkbox = item.groups()
    return lead + (bullet or f"{int(number) + 1}{stop}") + gap + ("[ ] " if checkbox else "")


def path_completions(before_cursor: str, paths: Iterable[str]) -> tuple[str, list[str]]:
    """The start of a path just typed, and the paths that it may become.

    A word in a sentence is completed only once it has a slash, so that writing "script" brings up no list.
    """
    found = re.search(r"[^\s`\"'()<>\[\]=，。：；、（）“”]*$", before_cursor[-_LONGEST_PATH:])
    word = found[0] if found else ""
    opener = before_cursor[: len(before_cursor) - len(word)]
    typed = word.removeprefix("./")
    in_link = opener.endswith("](")
    if not (in_link or "/" in word or (opener.endswith("`") and len(word) >= _LEAST_TYPED)):
        return "", []
    candidates = list(paths)
    # Chinese runs straight into a path, with no space between.
    for start in dict.fromkeys([typed, re.sub(r"^[^\x00-\x7f]+(?=[A-Za-z])", "", typed)]):
        if matches := [path for path in candidates if path.lower().startswith(start.lower()) and path != start]:
            return start, matches
    return "", []


def path_at(line: str, column: int, files: Sequence[str], current: str) -> str | None:
    """The skill's file that `line`, in the file `current`, names at `column`."""
    for link in re.finditer(r"\[[^\[\]]*\]\(<?([^()<>#]+)[^()]*\)", line):
        if link.start() <= column < link.end():
            return resolve_link(link[1].split(' "')[0], files, current)
    lowered = line.lower().replace("\\", "/")
    for file in sorted(files, key=len, reverse=True):
        for spelling in (file.lower(), relative_path(file, current).lower()):
            if lowered.find(spelling, max(0, column - len(spelling) + 1), column + len(spelling)) >= 0:
                return file
    return None


def resolve_link(address: str, files: Sequence[str], current: str) -> str | None:
    """The skill's file that a link in `current` leads to. Authors write from that file, or from the skill's folder."""
    address = unquote(address).replace("\\", "/").lower()
    by_lower_case = {file.lower(): file for file in files}
    for base in (posixpath.dirname(current).lower(), ""):
        if file := by_lower_case.get(posixpath.normpath(posixpath.join(base, address))):
            return file
    return None


def relative_path(file: str, current: str) -> str:
    """`file` as a link in `current` would name it."""
    folder = posixpath.dirname(current)
    return posixpath.relpath(f"/{file}", f"/{folder}") if folder else file
