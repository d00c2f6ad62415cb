"""The frontmatter fields that agents read: what each is called in the form, and what shape its value has."""

from collections.abc import Sequence
from dataclasses import dataclass

from skill_studio.app.i18n import N_
from skill_studio.hosts.targets import Target
from skill_studio.skill.fields import Shape, shape_of, version_path
from skill_studio.skill.frontmatter import Frontmatter

NAME_LENGTH = 64
DESCRIPTION_LENGTH = 1024
COMPATIBILITY_LENGTH = 500
USUAL_TOOLS = ("Read", "Write", "Edit", "Grep", "Glob", "WebFetch", "WebSearch", "Bash(python3:*)", "Bash(git:*)")


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    help: str = ""
    shape: Shape = Shape.TEXT
    choices: tuple[str, ...] = ()


_FIELDS = (
    Field("name", N_("Name")),
    Field("description", N_("Description")),
    Field("allowed-tools", N_("Tools"), N_("Tools that the agent may use without asking"), Shape.WORDS),
    Field("version", N_("Version")),
    Field("priority", N_("Priority"), N_("A higher number wins a close call"), Shape.NUMBER),
    Field("license", N_("Licence"), N_("A licence's name, or a file in the skill")),
    Field("compatibility", N_("Compatibility"), N_("What it needs: programs, packages, the network")),
    Field("metadata", N_("Metadata"), shape=Shape.MAP),
    Field("when_to_use", N_("When to use"), N_("Shown to the agent after the description")),
    Field("whenToUse", N_("When to use"), N_("Shown to the agent after the description")),
    Field("argument-hint", N_("Argument hint"), N_("Shown while the user types /name")),
    Field("arguments", N_("Arguments"), N_("Names for the words typed after /name"), Shape.WORDS),
    Field("disable-model-invocation", N_("Manual only"), N_("The agent never picks it unasked"), Shape.FLAG),
    Field("user-invocable", N_("In the / menu"), N_("The user can start it with /name"), Shape.FLAG),
    Field("allowedTools", N_("Tools (Qwen Code)"), N_("Tools that it may use without asking"), Shape.LIST),
    Field("disallowed-tools", N_("Forbidden tools"), N_("Tools that the agent may not use"), Shape.WORDS),
    Field("paths", N_("Only for files"), N_("Patterns such as src/**/*.py"), Shape.LIST),
    Field("model", N_("Model"), N_("The model to switch to")),
    Field("effort", N_("Effort"), N_("How hard the model thinks"), choices=("low", "medium", "high", "xhigh", "max")),
    Field("context", N_("Context"), N_("“fork” runs it in a subagent"), choices=("fork",)),
    Field("agent", N_("Subagent"), N_("The kind of subagent for a fork")),
    Field("background", N_("In the background"), N_("A fork runs while the conversation goes on"), Shape.FLAG),
    Field("shell", N_("Shell"), N_("The shell for commands in the text"), choices=("bash", "powershell")),
    Field("hooks", N_("Hooks"), shape=Shape.MAP),
    Field("icon", N_("Icon")),
    Field(
        "color",
        N_("Colour"),
        choices=("default", "green", "cyan", "blue", "purple", "magenta", "orange", "yellow", "red", "brand"),
    ),
    Field("homepage", N_("Home page")),
    Field("command-dispatch", N_("Command dispatch"), N_("“tool” sends /name straight to a tool"), choices=("tool",)),
    Field("command-tool", N_("Command tool"), N_("The tool that /name goes to")),
    Field("command-arg-mode", N_("Command arguments"), choices=("raw",)),
    Field("type", N_("Type"), choices=("prompt", "inline", "flow")),
)
FIELDS = {field.key: field for field in _FIELDS}


def shape_at(frontmatter: Frontmatter, path: Sequence[str]) -> Shape:
    """The shape in which the value at `path` is typed and written."""
    node = frontmatter.fields.get(*path)
    found = shape_of(node)
    if len(path) > 1:
        # The spec wants only text under metadata, but a list or a switch that is already there stays one.
        return Shape.TEXT if found is Shape.NUMBER else found
    if path[0] not in FIELDS or (found is Shape.MAP and node and node.style != "flow"):
        return found
    known = FIELDS[path[0]].shape
    return Shape.WORDS if path[0] == "paths" and node and node.is_scalar else known


def version_path_for(frontmatter: Frontmatter, targets: Sequence[Target]) -> tuple[str, ...]:
    """A new version goes under metadata, where an upload accepts it, unless a target reads it at the top."""
    return version_path(frontmatter, top_level=any("version" in target.fields for target in targets))
