"""Enter and Tab in the editor: lists go on, and indents are kept."""

from PySide6.QtGui import QTextCursor

from skill_studio.skill.typing_aids import list_item_prefix, next_line_prefix
from skill_studio.ui.state.positions import Positions

_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor


def text_before(cursor: QTextCursor) -> str:
    """The cursor's line, up to the cursor."""
    line = cursor.block().text()
    return line[: Positions(line).from_qt(cursor.positionInBlock())]


def break_line(cursor: QTextCursor, continue_lists: bool) -> None:
    """Qt's own Shift+Enter would insert U+2028, which is no line end to an agent."""
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    before, line = text_before(cursor), cursor.block().text()
    if continue_lists and before and before == line == list_item_prefix(line):
        # Enter on an empty item ends the list.
        cursor.movePosition(_Move.StartOfBlock, _KEEP)
        cursor.removeSelectedText()
    else:
        cursor.insertText("\n" + next_line_prefix(before, continue_lists))
    cursor.endEditBlock()


def indent(cursor: QTextCursor, width: int, outwards: bool) -> None:
    """Move the selected lines or the list item by one step; elsewhere Tab types spaces."""
    step = "\t" if cursor.block().text().startswith("\t") else " " * width
    marker = list_item_prefix(cursor.block().text()).lstrip(" ")
    if not outwards and not cursor.hasSelection() and not marker:
        cursor.insertText(step)
        return
    if marker and step != "\t":
        # Markdown nests an item only when it starts under its parent's text.
        step = " " * len(marker.split("[")[0])
    document = cursor.document()
    block = document.findBlock(cursor.selectionStart())
    last = document.findBlock(max(cursor.selectionStart(), cursor.selectionEnd() - 1)).blockNumber()
    cursor.beginEditBlock()
    while block.isValid() and block.blockNumber() <= last:
        start, line = QTextCursor(block), block.text()
        if outwards:
            start.movePosition(_Move.NextCharacter, _KEEP, min(len(step), len(line) - len(line.lstrip(" \t"))))
            start.removeSelectedText()
        elif line:
            start.insertText(step)
        block = block.next()
    cursor.endEditBlock()
