"""Keys that are misspelt, unknown, or ignored by a target."""

import re
from collections.abc import Iterator
from functools import lru_cache

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.rules.yaml_losses import wrapped_lines
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import FIELDS
from skill_studio.hosts.targets import all_targets, listed
from skill_studio.library.fixes import Create, Fix, SetField, replacing
from skill_studio.skill.edits import Edit
from skill_studio.skill.fields import is_true, shown_items
from skill_studio.skill.frontmatter import read_fields
from skill_studio.skill.yaml_tree import Entry, Kind

MISSPELT = Rule("misspelt-key", "A key is nearly one that agents read.", Severity.WARNING, "Corrects it.")
UNKNOWN = Rule(
    "unknown-key",
    "No chosen target reads a key, or one refuses all keys outside the spec.",
    repair="Moves it under `metadata`; unasked only for an upload, and if it changes no behaviour.",
)
IGNORED = Rule("key-ignored", "One chosen target reads a key, and another ignores it.")
MANUAL_ONLY = Rule(
    "manual-only-ignored",
    "A target ignores `disable-model-invocation`, and would fire the skill.",
    repair="Adds Codex's own setting.",
)
CODEX_SETTINGS = Rule("codex-settings", "`agents/openai.yaml` is not valid YAML.")

_CODEX_FILE = "agents/openai.yaml"
_OTHER_WORDS = {"名称": "name", "名字": "name", "描述": "description", "desc": "description", "版本": "version"}
_HARMLESS_TO_MOVE = ("version", "priority", "homepage", "icon", "color")
_SPEC_KEYS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")


def check(subject: Subject) -> Iterator[Fault]:
    if not subject.has_fields:
        return
    misspelt = misspelt_keys(subject)
    refused = any(UNKNOWN.id in target.refuses for target in subject.targets)
    not_keys = [entry for _previous, entry in wrapped_lines(subject)]
    ignored: dict[str, list[Entry]] = {}
    for entry in subject.fields.entries:
        key, span = entry.key.text, (entry.key.start, entry.key.end)
        if key in _SPEC_KEYS or key == "<<" or entry in not_keys or key != key.lstrip():
            continue
        if meant := misspelt.get(key):
            fix = replacing(_("Write {word}").format(word=meant), subject.text, [Edit(*span, meant)])
            message = _("No agent reads “{key}”. It looks like a misspelling of “{meant}”.").format(
                key=key, meant=meant
            )
            yield Fault(MISSPELT, message, span, fix, counts_as=f"{meant}-missing")
        elif refused or not subject.readers_of(key):
            message = _("“{key}” is not one of the spec's fields. Under “metadata”, every agent accepts it.")
            yield Fault(UNKNOWN, message.format(key=key), span, _moving_to_metadata(subject, entry, refused))
        elif key != "disable-model-invocation":
            deaf = [target for target in subject.targets if key not in target.fields and target.id != "spec"]
            if deaf:
                ignored.setdefault(listed(deaf), []).append(entry)
    for agents, entries in ignored.items():
        message = _("{agents} will ignore {keys}.").format(
            agents=agents, keys=", ".join(entry.key.text for entry in entries)
        )
        yield Fault(IGNORED, message, (entries[0].key.start, entries[0].key.end))
    yield from _manual_only(subject)


def misspelt_keys(subject: Subject) -> dict[str, str]:
    """Each key that was meant for another which the file lacks, and that a chosen target reads."""
    given = {entry.key.text for entry in subject.fields.entries}
    guesses = {key: _nearest(key) for key in given if key not in _SPEC_KEYS and not subject.readers_of(key)}
    return {
        key: meant
        for key, meant in guesses.items()
        if meant
        and meant not in given
        and (meant in _SPEC_KEYS or subject.readers_of(meant))
        # Another agent's own spelling is no slip, unless that agent is not among the targets and the key matters.
        and (key not in FIELDS or key == "allowedTools")
    }


@lru_cache(maxsize=1024)
def _nearest(key: str) -> str | None:
    def bare(word: str) -> str:
        return re.sub(r"[\W_]", "", word.lower())

    known = {bare(name): name for name in reversed(FIELDS)}
    if exact := _OTHER_WORDS.get(key.lower()) or known.get(bare(key)):
        return exact if exact != key else None
    if sorted(key.lower()) == sorted("name") and key.lower() not in ("mean", "amen", "mane"):
        return "name"
    # Short words are too often words of their own: agents, models, types.
    candidates = [name for name in known if len(name) >= 7 and abs(len(name) - len(bare(key))) <= 2]
    if not candidates or bare(key) in ("versions", "licenses", "argument", "homepages"):
        return None
    from difflib import get_close_matches

    return next((known[name] for name in get_close_matches(bare(key), candidates, 1, 0.85)), None)


def _moving_to_metadata(subject: Subject, entry: Entry, refused: bool) -> Fix | None:
    key, node, metadata = entry.key.text, entry.value, subject.fields.get("metadata")
    value = node.text if node.is_scalar else ", ".join(shown_items(node))
    flat = node.kind is not Kind.MAP and all(item.is_scalar for item in node.items)
    clash = metadata and (
        metadata.kind not in (Kind.MAP, Kind.NULL) or subject.frontmatter.text("metadata", key) not in ("", value)
    )
    if not flat or clash:
        return None
    is_sure = refused and not subject.readers_of(key) and (key in _HARMLESS_TO_MOVE or key not in FIELDS)
    return Fix(
        _("Move {key} under metadata").format(key=key),
        (SetField(("metadata", key), value), SetField((key,), None)),
        is_sure,
    )


def _manual_only(subject: Subject) -> Iterator[Fault]:
    settings = subject.staged.stored(_CODEX_FILE) if _CODEX_FILE in subject.files else None
    policy = None
    if settings:
        fields, slips = read_fields(settings.text, 0, len(settings.text))
        policy = fields.get("policy", "allow_implicit_invocation")
        if slips:
            message = _("Codex ignores this whole file, its policy included. {problem}").format(
                problem=slips[0].message
            )
            yield Fault(CODEX_SETTINGS, message, (slips[0].start, slips[0].end), file=_CODEX_FILE)
    if not is_true(subject.frontmatter.text("disable-model-invocation")):
        return
    firing = [target for target in all_targets().values() if MANUAL_ONLY.id in target.suffers]
    firing = [target for target in firing if target.id != "codex" or not policy or is_true(policy.text)]
    chosen = [target for target in firing if target in subject.targets]
    if not chosen:
        return
    fix = None
    if not settings and any(target.id == "codex" for target in chosen):
        create = Create(_CODEX_FILE, "policy:\n  allow_implicit_invocation: false\n")
        fix = Fix(_("Add Codex's own setting"), (create,), is_sure=False)
    message = _(
        "{agents} will ignore “disable-model-invocation”, and may start this manual-only skill unasked. "
        "Say in the description that it is only for use on request."
    )
    affects = frozenset(target.id for target in firing)
    yield Fault(
        MANUAL_ONLY,
        message.format(agents=listed(chosen)),
        subject.span_of("disable-model-invocation"),
        fix,
        affects=affects,
    )
