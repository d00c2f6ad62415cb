"""Brings the Chinese catalogue into line with the source, and compiles it: python tools/translations.py

A new text is added with an empty translation, and one that the source no longer has is dropped.
"""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "skill_studio"
SOURCE = ROOT / "resources/locale/zh_CN/LC_MESSAGES/skill_studio.po"


def extracted() -> Catalog:
    catalogue = Catalog(locale="zh_CN")
    # Babel's own extractor passes over a call inside an f-string.
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = tuple(each.value for each in call.args[:2] if isinstance(each, ast.Constant))
            if texts and getattr(call.func, "id", "") in ("_", "N_", "ngettext"):
                catalogue.add(
                    texts if len(texts) > 1 else texts[0], locations=[(path.relative_to(PACKAGE).as_posix(), None)]
                )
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
