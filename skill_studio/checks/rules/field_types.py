"""Values of the wrong type, or not among the choices."""

import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.rules.yaml_losses import metadata_slip
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import FIELDS
from skill_studio.library.fixes import Fix, SetField, replacing
from skill_studio.skill.edits import Edit
from skill_studio.skill.fields import Shape, is_true, shown_items
from skill_studio.skill.spelling import Bare, quoted_in_place
from skill_studio.skill.yaml_tree import Kind, Node

NOT_TEXT = Rule(
    "field-type", "Text is read as a list, nested fields, a number, a date or a switch.", repair="Quotes it."
)
HINT_AS_LIST = Rule("hint-read-as-list", "`argument-hint: [x]` is a list.", repair="Quotes it.")
NUMBER_CHANGES = Rule("version-read-as-number", "`1.10` is read as 1.1.", Severity.WARNING, "Quotes it.")
NOT_A_MAP = Rule("metadata-not-a-map", "`metadata` is text or a list.", Severity.WARNING)
METADATA_VALUE = Rule(
    "metadata-not-text", "A value under `metadata` is not text, as the spec wants.", repair="Quotes it, when asked."
)
SWITCH = Rule(
    "switch-spelling", "A switch is not spelt `true` or `false`.", repair="Spells it so, where the meaning is plain."
)
CHOICE = Rule("unknown-choice", "A value is not among the choices, or `priority` is no number.", Severity.WARNING)
KIMI_TYPE = Rule("unknown-type", "`type` is not prompt, inline or flow.")
QWEN_TOOLS = Rule("tools-not-a-list", "`allowedTools` is not a list.", repair="Makes it one.")

_TEXT_KEYS = ("name", "description", "license", "compatibility", "when_to_use", "argument-hint")
_SWITCH_WORDS = {"是": "true", "否": "false", "真": "true", "假": "false"}


def check(subject: Subject) -> Iterator[Fault]:
    broken = {slip.key for slip in subject.frontmatter.slips}
    for key in dict.fromkeys(entry.key.text for entry in subject.fields.entries):
        node = subject.fields.get(key)
        if not node or node.kind is Kind.NULL or broken & {key, ""} or key not in FIELDS:
            continue
        if key in _TEXT_KEYS:
            yield from _text(subject, key, node)
        elif key == "metadata":
            yield from _metadata(subject, node)
        elif key == "version" and len(subject.readers_of(key)) < len(subject.targets):
            yield from _version(subject, (key,), node)
        elif FIELDS[key].shape is Shape.FLAG:
            yield from _switch(subject, key, node)
        elif key == "allowedTools" and node.is_scalar:
            fix = Fix(_("Make it a list"), (SetField((key,), shown_items(node)),))
            yield Fault(
                QWEN_TOOLS, _("“allowedTools” must be a list, with a tool on each line."), subject.span_of(key), fix
            )
        elif subject.readers_of(key):
            yield from _choice(subject, key, node)


def _quoting(subject: Subject, node: Node, is_sure: bool = True) -> Fix:
    edit = Edit(node.start, node.end, quoted_in_place(subject.text[node.start : node.end]))
    return replacing(_("Put the value in quotation marks"), subject.text, [edit], is_sure)


def _text(subject: Subject, key: str, node: Node) -> Iterator[Fault]:
    span, required = subject.span_of(key), key in ("name", "description")
    if node.kind is Kind.TEXT or node.style == "alias" or subject.text[node.start] in "!&":
        return
    if node.is_scalar:
        message = _("“{key}” is read as a number, a date or a yes/no, not as text. Put it in quotation marks.")
        fix = _quoting(subject, node)
        yield Fault(NOT_TEXT, message.format(key=key), span, fix, least=Severity.WARNING if required else None)
    elif key == "argument-hint":
        message = _(
            "The square brackets make “argument-hint” a list, which some agents refuse. Put it in quotation marks."
        )
        yield Fault(HINT_AS_LIST, message, span, _quoting(subject, node) if node.style == "flow" else None)
    else:
        if node.kind is Kind.LIST:
            message = _("“{key}” is read as a list, not as text. Write it as one text, in quotation marks.")
        else:
            message = _("A colon or brace makes “{key}” nested fields, not text. Put it in quotation marks.")
        fix = _quoting(subject, node, is_sure=required and (node.style == "flow" or node.kind is Kind.MAP))
        optional = frozenset({"spec"}) if not required else None
        known_as = f"{key}-missing" if required else ""
        yield Fault(
            NOT_TEXT, message.format(key=key), span, fix if required else None, affects=optional, counts_as=known_as
        )


def _version(subject: Subject, path: tuple[str, ...], node: Node) -> Iterator[Fault]:
    if node.kind is Kind.NUMBER and not node.style and re.fullmatch(r"\d+\.\d+0|0\d+", node.text):
        message = _("{typed} is read as a number, and loses a zero. Put it in quotation marks.").format(typed=node.text)
        yield Fault(NUMBER_CHANGES, message, subject.span_of(*path), _quoting(subject, node))


def _metadata(subject: Subject, node: Node) -> Iterator[Fault]:
    if node.kind is not Kind.MAP and not metadata_slip(subject):
        message = _("“metadata” must hold named values, each on an indented line of its own, such as “team: docs”.")
        yield Fault(NOT_A_MAP, message, subject.span_of("metadata"))
    for entry in node.entries:
        path, value = ("metadata", entry.key.text), entry.value
        if changes := list(_version(subject, path, value)) if path[1] == "version" else []:
            yield from changes
        elif (
            value.kind in (Kind.NUMBER, Kind.BOOL, Kind.DATE)
            and not value.style
            and subject.text[value.start] not in "!&"
        ):
            message = _(
                "The spec wants text under “metadata”, and “{key}” is not read as text. Put it in quotation marks."
            )
            yield Fault(
                METADATA_VALUE, message.format(key=path[1]), subject.span_of(*path), _quoting(subject, value, False)
            )


def _switch(subject: Subject, key: str, node: Node) -> Iterator[Fault]:
    if node.text in ("true", "false") and node.kind is Kind.BOOL:
        return
    word = node.text.lower()
    understood = is_true(word) or word in ("false", "no", "off", "0")
    meant = ("true" if is_true(word) else "false") if understood else _SWITCH_WORDS.get(word)
    fix = Fix(_("Write {word}").format(word=meant), (SetField((key,), Bare(meant)),)) if meant else None
    message = _("Write “{key}” as plain true or false. Not every agent understands anything else.").format(key=key)
    readers = subject.readers_of(key)
    least = Severity.WARNING if readers and not understood else None
    yield Fault(
        SWITCH, message, subject.span_of(key), fix, affects=frozenset(reader.id for reader in readers), least=least
    )


def _choice(subject: Subject, key: str, node: Node) -> Iterator[Fault]:
    choices, affects = FIELDS[key].choices, frozenset(reader.id for reader in subject.readers_of(key))
    if choices and node.text not in choices:
        message = _("“{key}” must be one of: {choices}. Anything else does not do what you meant.")
        fix = Fix(_("Write {word}").format(word=node.text.lower()), (SetField((key,), node.text.lower()),))
        fault = (
            message.format(key=key, choices=", ".join(choices)),
            subject.span_of(key),
            fix if node.text.lower() in choices else None,
        )
        yield Fault(KIMI_TYPE if key == "type" else CHOICE, *fault, affects=affects)
    elif FIELDS[key].shape is Shape.NUMBER and node.kind is not Kind.NUMBER:
        yield Fault(
            CHOICE,
            _("“{key}” must be a number, or it has no effect.").format(key=key),
            subject.span_of(key),
            affects=affects,
        )
