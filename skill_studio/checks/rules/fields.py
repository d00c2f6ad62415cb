"""The name and the description, and the lengths of fields."""

import re
import unicodedata
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.rules.keys import misspelt_keys
from skill_studio.checks.rules.yaml_losses import is_all_comment
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import COMPATIBILITY_LENGTH, DESCRIPTION_LENGTH, NAME_LENGTH
from skill_studio.hosts.targets import all_targets
from skill_studio.library.fixes import Fix, SetField

NO_NAME = Rule("name-missing", "There is no name.", repair="Uses the folder's name.")
NO_DESCRIPTION = Rule("description-missing", "There is no description.")
NAME_FORMAT = Rule(
    "name-format",
    "The name has characters or words that a target forbids.",
    repair="Tidies it; unasked only if it then matches the folder.",
)
MISMATCH = Rule(
    "name-folder-mismatch", "The name differs from the folder's.", repair="Uses the folder's name, when asked."
)
RESERVED = Rule("reserved-folder", "The folder is called `synced`.")
LONG_NAME = Rule("name-too-long", "The name is over 64 characters.")
LONG_DESCRIPTION = Rule("description-too-long", "The description is over 1,024 characters.")
LONG_COMPATIBILITY = Rule("compatibility-too-long", "`compatibility` is over 500 characters.")
ANGLE_BRACKETS = Rule(
    "angle-brackets", "The description holds `<` or `>`.", repair="Uses square brackets or words, when asked."
)

_LENGTHS = (
    ("name", NAME_LENGTH, LONG_NAME),
    ("description", DESCRIPTION_LENGTH, LONG_DESCRIPTION),
    ("compatibility", COMPATIBILITY_LENGTH, LONG_COMPATIBILITY),
)


def check(subject: Subject) -> Iterator[Fault]:
    if not subject.has_fields:
        return
    yield from _required(subject)
    yield from _name(subject)
    for key, limit, rule in _LENGTHS:
        if (length := len(subject.frontmatter.text(key).strip())) > limit:
            message = _("“{key}” has {length:,} characters, and the limit is {limit:,}. Shorten it by {excess:,}.")
            message = message.format(key=key, length=length, limit=limit, excess=length - limit)
            is_cut = key == "description" and any(length > each.listing.get("cut", length) for each in subject.targets)
            yield Fault(rule, message, subject.span_of(key), least=Severity.WARNING if is_cut else None)
    yield from _angle_brackets(subject)


def _naming(name: str, is_sure: bool) -> Fix:
    return Fix(_("Name it {name}").format(name=name), (SetField(("name",), name),), is_sure)


def _tidy(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", "-", name).lower()))


def _required(subject: Subject) -> Iterator[Fault]:
    folder = subject.skill.folder.name
    for key in ("name", "description"):
        node = subject.fields.get(key)
        has_text = subject.frontmatter.text(key).strip()
        # A value of another type, or one lost to a comment, has a finding of its own.
        if has_text or (node and (not node.is_scalar or (key == "description" and is_all_comment(subject.text, node)))):
            continue
        is_misplaced = any(entry.key.text.strip() == key != entry.key.text for entry in subject.fields.entries)
        if (
            is_misplaced
            or key in misspelt_keys(subject).values()
            or any(not slip.key for slip in subject.frontmatter.slips)
        ):
            continue
        if key == "name":
            message = _("The skill has no name. Give it its folder's name, “{folder}”.").format(folder=folder)
            yield Fault(NO_NAME, message, subject.span_of(key), _naming(folder, folder == _tidy(folder)))
        else:
            message = _("The skill has no description, which is all that an agent reads to choose it. Write one.")
            yield Fault(NO_DESCRIPTION, message, subject.span_of(key))


def _name(subject: Subject) -> Iterator[Fault]:
    name = unicodedata.normalize("NFKC", subject.frontmatter.text("name").strip())
    folder, span = unicodedata.normalize("NFKC", subject.skill.folder.name), subject.span_of("name")
    if folder == "synced":
        yield Fault(RESERVED, _("Claude Code keeps the folder name “synced” for itself. Rename the skill."), span)
    if not name or any(slip.key == "name" for slip in subject.frontmatter.slips):
        return
    # A capital of any alphabet counts as a capital.
    as_typed = name if name == name.lower() else f"{name}A"
    objecting = frozenset(target.id for target in all_targets().values() if not re.fullmatch(target.names, as_typed))
    tidy = folder if _tidy(name).replace("-", "") == folder.replace("-", "") else _tidy(name)
    if objecting:
        fix = None
        if tidy and tidy != name:
            message = _("A name should be lowercase letters and digits joined by single hyphens, such as “{tidy}”.")
            fix = _naming(tidy, tidy == folder)
        elif name.isascii():
            message = _("A name should be lowercase letters, digits and hyphens, without “claude” or “anthropic”.")
        else:
            message = _("Some agents accept only the letters a to z, digits and hyphens in a name.")
        yield Fault(NAME_FORMAT, message.format(tidy=tidy), span, fix, affects=objecting)
    # Where mending the format would also match the folder, that is one fault.
    if name != folder and not (tidy == folder and any(target.id in objecting for target in subject.targets)):
        message = _(
            "The name “{name}” differs from the folder's, “{folder}”, and agents disagree on which counts. "
            "Make them the same."
        )
        fix = _naming(folder, is_sure=False) if folder == _tidy(folder) else None
        yield Fault(MISMATCH, message.format(name=name, folder=folder), span, fix)


def _angle_brackets(subject: Subject) -> Iterator[Fault]:
    description = subject.skill.description
    if not re.search("[<>]", description) or any(
        slip.rule == "special-first-character" for slip in subject.frontmatter.slips
    ):
        return
    plain = re.sub(r"<([^<>\s][^<>]*)>", r"[\1]", description)
    # VS Code removes only what looks like a tag.
    affects = frozenset(all_targets()) - (set() if plain != description else {"copilot"})
    for sign, words in (("->", "→"), ("=>", "→"), ("<-", "←"), (">=", "≥"), ("<=", "≤"), ("<", "‹"), (">", "›")):
        plain = plain.replace(sign, words)
    message = _(
        "The description holds the angle brackets < or >, which some agents refuse or cut out. Do without them."
    )
    fix = Fix(_("Replace the brackets"), (SetField(("description",), plain),), is_sure=False)
    yield Fault(ANGLE_BRACKETS, message, subject.span_of("description"), fix, affects=affects)
