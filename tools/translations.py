"""Brings the Chinese catalogue into line with the source, and compiles it: python tools/translations.py

A new text is added with an empty translation, and one that the source no longer has is dropped.
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "resources/locale/zh_CN/LC_MESSAGES/skill_studio.po"


def extracted() -> Catalog:
    catalogue = Catalog(locale="zh_CN")
    for file, _line, message, _comments, _context in extract_from_dir(ROOT / "skill_studio", directory_filter=bool):
        catalogue.add(message, locations=[(Path(file).as_posix(), None)])
    return catalogue


def main() -> None:
    with SOURCE.open("rb") as file:
        catalogue = read_po(file)
    wanted, old = extracted(), {message.id: message.string for message in catalogue if message.id}
    for message_id in old:
        catalogue.delete(message_id)
    for message in (message for message in wanted if message.id):
        catalogue.add(message.id, old.get(message.id, ("",) if message.pluralizable else ""), message.locations[:1])
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)
    with SOURCE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    print(sum(not any(message.string) for message in catalogue if message.id), "texts await a translation")


if __name__ == "__main__":
    main()
