"""The repair that moves a section of the body into references/, and leaves a pointer saying when to read it."""

import re

from skill_studio.app.i18n import _
from skill_studio.library.fixes import Create, Fix, Replace
from skill_studio.skill.description.parts import HAN
from skill_studio.skill.markdown import parts_of
from skill_studio.skill.sections import Section


def file_for(section: Section, files: tuple[str, ...]) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", section.title.lower()))[:48].strip("-") or "section"
    taken = {file.lower() for file in files}
    names = (f"references/{stem}{f'-{number}' if number > 1 else ''}.md" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def usual_occasion(section: Section, body: str) -> str:
    """The pointer is part of the skill, so it follows the skill's language and not the interface's."""
    return f"需要了解“{section.title}”" if _is_chinese(body) else f"you need the details of “{section.title}”"


def move_section(text: str, body_start: int, section: Section, file: str, occasion: str) -> Fix:
    body, link = text[body_start:], f"[{file}]({file.replace(' ', '%20')})"
    pointer = f"{occasion}时，阅读 {link}。" if _is_chinese(body) else f"Read {link} when {occasion}."
    content = body[section.content_start : section.end]
    moved = _with_links_from_below(body[section.start : section.end].rstrip() + "\n", file.count("/"))
    ending = "\n\n" if section.end < len(body) else "\n"
    operations = (
        Create(file, moved),
        Replace(body_start + section.content_start, content, f"\n{pointer}{ending}"),
    )
    return Fix(_("Move “{title}” into {file}").format(title=section.title, file=file), operations, is_sure=False)


def _is_chinese(text: str) -> bool:
    return len(HAN.findall(text[:2000])) * 8 > len(text[:2000])


def _with_links_from_below(markdown: str, depth: int) -> str:
    """A link is relative to the file that holds it."""
    for link in reversed([part for part in parts_of(markdown) if part.kind in ("Link", "Image")]):
        at = markdown.rfind(f"]({link.detail}", link.start, link.end) + 2
        if at > 1 and not re.match(r"[A-Za-z][\w+.-]*:|[/#$]|$", link.detail):
            markdown = markdown[:at] + "../" * depth + markdown[at:].removeprefix("./")
    return markdown
