"""The fields: the required ones, their lengths and types, and the rules for a name."""

import re
import unicodedata
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import COMPATIBILITY_LENGTH, DESCRIPTION_LENGTH, NAME_LENGTH
from skill_studio.hosts.targets import all_targets
from skill_studio.skill.yaml_tree import Kind

_LENGTHS = {"name": NAME_LENGTH, "description": DESCRIPTION_LENGTH, "compatibility": COMPATIBILITY_LENGTH}


def check(subject: Subject) -> Iterator[Fault]:
    frontmatter = subject.skill.frontmatter
    if not frontmatter.closed or (frontmatter.slips and not frontmatter.fields.entries):
        return
    yield from _required(subject)
    yield from _types(subject)
    yield from _lengths(subject)
    yield from _name(subject)
    yield from _unknown_keys(subject)


def _required(subject: Subject) -> Iterator[Fault]:
    frontmatter = subject.skill.frontmatter
    messages = {
        "name": _("The skill has no name. Give it its folder's name, “{folder}”."),
        "description": _("The skill has no description, which is all that an agent reads when it chooses a skill."),
    }
    for key, message in messages.items():
        node = frontmatter.fields.get(key)
        if node and not node.is_scalar:
            message = _("“{key}” is read as a list or as nested fields, not as text. Put it in quotation marks.")
            yield Fault("field-type", message.format(key=key), subject.span_of(key), counts_as=f"{key}-missing")
        elif not frontmatter.text(key).strip():
            yield Fault(f"{key}-missing", message.format(folder=subject.skill.folder.name), subject.span_of(key))


def _types(subject: Subject) -> Iterator[Fault]:
    fields = subject.skill.frontmatter.fields
    for key in ("name", "description", "license", "compatibility"):
        node = fields.get(key)
        if node and node.kind in (Kind.NUMBER, Kind.BOOL, Kind.DATE):
            message = _("“{key}” is read as a number, a date or a yes/no, not as text. Put it in quotation marks.")
            yield Fault("field-type", message.format(key=key), subject.span_of(key), at_least=Severity.WARNING)
        elif node and not node.is_scalar and key in ("license", "compatibility"):
            message = _("“{key}” should be one piece of text, not a list or nested fields.")
            yield Fault("field-type", message.format(key=key), subject.span_of(key))
    metadata = fields.get("metadata")
    broken = any(slip.key == "metadata" for slip in subject.skill.frontmatter.slips)
    if metadata and metadata.kind not in (Kind.MAP, Kind.NULL) and not broken:
        message = _("“metadata” must hold named values, each on an indented line of its own, such as “author: Kim”.")
        yield Fault("metadata-not-a-map", message, subject.span_of("metadata"), at_least=Severity.WARNING)


def _lengths(subject: Subject) -> Iterator[Fault]:
    for key, limit in _LENGTHS.items():
        length = len(subject.skill.frontmatter.text(key).strip())
        if length > limit:
            message = _("“{key}” has {length:,} characters, and the limit is {limit:,}. Shorten it by {excess:,}.")
            message = message.format(key=key, length=length, limit=limit, excess=length - limit)
            yield Fault(f"{key}-too-long", message, subject.span_of(key))


def _name(subject: Subject) -> Iterator[Fault]:
    name = unicodedata.normalize("NFKC", subject.skill.frontmatter.text("name").strip())
    folder = unicodedata.normalize("NFKC", subject.skill.folder.name)
    if not name:
        return
    objecting = frozenset(target.id for target in all_targets().values() if not re.fullmatch(target.names, name))
    tidy = "-".join(re.findall(r"[^\W_]+", name.lower()))
    if objecting:
        if tidy and tidy != name:
            message = _("A name should be lowercase letters and digits joined by single hyphens, such as “{tidy}”.")
        elif name.isascii():
            message = _("A name should be lowercase letters, digits and hyphens, without “claude” or “anthropic”.")
        else:
            message = _("Some agents accept only the letters a to z, digits and hyphens in a name.")
        yield Fault("name-format", message.format(tidy=tidy), subject.span_of("name"), affects=objecting)
    # Where mending the format would also match the folder, that is one fault.
    if name != folder and not (tidy == folder and any(target.id in objecting for target in subject.targets)):
        message = _("The name “{name}” differs from the folder's, “{folder}”. Agents disagree on which counts.")
        yield Fault("name-folder-mismatch", message.format(name=name, folder=folder), subject.span_of("name"))


def _unknown_keys(subject: Subject) -> Iterator[Fault]:
    known = {"name", "description", "<<", *all_targets()["spec"].fields}
    if not any("unknown-key" in target.refuses for target in subject.targets):
        known.update(key for target in subject.targets for key in target.fields)
    for entry in subject.skill.frontmatter.fields.entries:
        if entry.key.text not in known:
            message = _("“{key}” is not one of the spec's fields. It would be at home under “metadata”.")
            yield Fault("unknown-key", message.format(key=entry.key.text), (entry.key.start, entry.key.end))
