"""What the author may not know is there: invisible characters, and keys pasted into a file."""

import re
from collections.abc import Iterator
from itertools import islice

from skill_studio.app.i18n import _
from skill_studio.app.private import is_private
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.library.fixes import replacing
from skill_studio.skill.edits import Edit
from skill_studio.skill.keys_in_text import may_hold_key, pasted_keys

HIDDEN = Rule(
    "hidden-text",
    "Unicode tags, direction overrides or a run of invisible characters hide text that a model still reads.",
    Severity.WARNING,
    "Removes them from SKILL.md.",
)
INVISIBLE = Rule(
    "invisible-character", "A stray zero-width character. A warning in the fields or in code.", repair="Removes it."
)
KEY = Rule("pasted-key", "A file holds what looks like a real API key or private key.", Severity.WARNING)

_INVISIBLE = re.compile(
    "[\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff\U000e0000-\U000e007f\U000e0100-\U000e01ef\u00ad\u3164]+|[\ufe00-\ufe0f]{4,}"
)
# Emoji, Persian and Indic text, right-to-left text and ideograph variants need these, one or two at a time.
_NEEDED = re.compile("[\u200c-\u200f\U000e0100-\U000e01ef]{1,2}")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_FLAG = re.compile("[\U000e0061-\U000e007a]{4,6}\U000e007f")
_INVISIBLE_BYTES = re.compile(b"\xe2(?:\x80[\x8b-\x8f\xaa-\xae]|\x81[\xa0-\xa9])")
_OTHER_INVISIBLE_BYTES = (b"\xf3\xa0", b"\xef\xbb\xbf", b"\xc2\xad", b"\xe3\x85\xa4", b"\xef\xb8")
_BINARY = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|[ot]tf|woff2?|mp[34]|wav|docx|xlsx|pptx|xsd)$")
_MOST_FILES = 300
_MOST_RUNS = 5_000


def check(subject: Subject) -> Iterator[Fault]:
    own = subject.text.encode(errors="replace")
    if _may_hold_invisible(own):
        yield from _invisible(subject, subject.text, "")
    if may_hold_key(own):
        yield from _keys(subject.text, "")
    for file in subject.files[1:_MOST_FILES]:
        if _BINARY.search(file) or is_private(file) or not (data := subject.staged.data_of(file)):
            continue
        has_key = may_hold_key(data)
        has_invisible = file.endswith(".md") and _may_hold_invisible(data)
        if (has_key or has_invisible) and (stored := subject.staged.stored(file)):
            yield from _keys(stored.text, file) if has_key else ()
            yield from (fault for fault in _invisible(subject, stored.text, file) if fault.rule is HIDDEN)


def _may_hold_invisible(data: bytes) -> bool:
    """A quick test that spares most files the pattern."""
    return not data.isascii() and (
        any(map(data.__contains__, _OTHER_INVISIBLE_BYTES)) or bool(_INVISIBLE_BYTES.search(data))
    )


def _keys(text: str, file: str) -> Iterator[Fault]:
    # The message leaves the key out: reports get pasted into chats and logs.
    message = _(
        "This looks like a real secret key, and everyone who gets the skill gets it too. "
        "Revoke it, and read it from an environment variable."
    )
    return (Fault(KEY, message, span, file=file) for span in pasted_keys(text))


def _invisible(subject: Subject, text: str, file: str) -> Iterator[Fault]:
    hiding: list[re.Match[str]] = []
    stray: list[re.Match[str]] = []
    for run in () if text.isascii() else islice(_INVISIBLE.finditer(text), _MOST_RUNS):
        previous, chars = text[max(0, run.start() - 1) : run.start()], run[0]
        overrides = "\u202d" in chars or "\u202e" in chars
        if (_NEEDED.fullmatch(chars) and not previous.isascii()) or (
            previous == "\U0001f3f4" and _FLAG.fullmatch(chars)
        ):
            continue
        if not overrides and len(chars) < 3 and _RIGHT_TO_LEFT.search(text, max(0, run.start() - 100), run.end() + 100):
            continue
        is_hiding = overrides or len(chars) > 3 or max(chars) >= "\U000e0000"
        # In front of a fence, a zero-width space is a known way to show one code block inside another.
        if is_hiding or not (text.startswith("```", run.end()) or not text[: min(run.start(), 200)].strip()):
            (hiding if is_hiding else stray).append(run)
    for runs in filter(None, (hiding, stray)):
        first = runs[0]
        fix = (
            None
            if file
            else replacing(
                _("Remove the invisible characters"), text, [Edit(run.start(), run.end(), "") for run in runs]
            )
        )
        if runs is hiding:
            spelt = "".join(chr(ord(char) - 0xE0000) for char in first[0] if "\U000e0020" <= char < "\U000e007f")
            message = _("Invisible characters here hide text from you that a model still reads. Remove them.")
            message += " " + _("They spell: “{text}”").format(text=spelt[:200]) if spelt else ""
            yield Fault(HIDDEN, message, first.span(), fix, file)
        elif not file:
            body_start = subject.frontmatter.body_start
            first = next(
                (run for run in runs if run.start() < body_start or subject.code_at(run.start() - body_start)), first
            )
            matters = first.start() < body_start or subject.code_at(first.start() - body_start)
            message = _(
                "There is an invisible character here (U+{code:04X}), which can break a name, a path or a command. "
                "Remove it."
            )
            yield Fault(
                INVISIBLE,
                message.format(code=ord(first[0][0])),
                first.span(),
                fix,
                least=Severity.WARNING if matters else None,
            )
