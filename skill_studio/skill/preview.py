"""Markdown as HTML for the preview."""

import html
import re

import pyromark

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.skill.markdown import OPTIONS, parts_of

_ROUNDS = 3
# A block that names no language, or a plain one, is more often an example of the answer.
_PROGRAM = re.compile(
    r'<pre><code class="language-(?!(?:text|txt|plain|plaintext|markdown|md)")[^>]*>[^<]*</code></pre>'
)


def render(markdown: str, hiding_code: bool = False) -> str:
    """HTML in which the author's own tags, such as <city>, are shown as the text that an agent would read."""
    shown = markdown[: limits.PREVIEW_CHARACTERS]
    # Escaping one tag can uncover Markdown that holds another.
    for _round in range(_ROUNDS):
        tags = [part for part in parts_of(shown) if part.kind in ("HtmlBlock", "InlineHtml")]
        if not tags:
            page = pyromark.html(shown, options=OPTIONS)
            break
        pieces, position = [], 0
        for tag in tags:
            pieces += [shown[position : tag.start], "&lt;" if shown[tag.start] == "<" else shown[tag.start]]
            position = tag.start + 1
            if tag.kind == "HtmlBlock":
                pieces.append(_escape_outside_code(shown[position : tag.end]))
                position = tag.end
        shown = "".join(pieces) + shown[position:]
    else:
        page = f"<pre>{html.escape(markdown[: limits.PREVIEW_CHARACTERS])}</pre>"
    if hiding_code:
        stand_in = f"<blockquote><i>{html.escape(_('Code for the agent, shown in Full mode.'))}</i></blockquote>"
        page = _PROGRAM.sub(lambda _block: stand_in, page)
    if len(markdown) > limits.PREVIEW_CHARACTERS:
        note = _("The preview stops after {count:,} characters.").format(count=limits.PREVIEW_CHARACTERS)
        page += f"<hr><p><i>{html.escape(note)}</i></p>"
    return page


def _escape_outside_code(block: str) -> str:
    # An entity inside backticks would be shown as it is spelt.
    pieces = block.split("`")
    pieces[::2] = [piece.replace("<", "&lt;") for piece in pieces[::2]]
    return "`".join(pieces)
