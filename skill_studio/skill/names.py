"""What a file's name says about it."""

SKILL_FILE = "SKILL.md"
# Notepad and the Finder hide the extension, so people add a second one without knowing.
_SKILL_FILE_SPELLINGS = frozenset({"skill.md", "skill.md.txt", "skill.md.md"})
# These are also the names of ordinary documents, so they count only with frontmatter in them.
DOUBTFUL_SPELLINGS = frozenset({"skills.md", "skill", "skill.txt", "skill .md", "skill.markdown", "skill.mdx"})
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".svg")


def is_skill_file(name: str) -> bool:
    """Whether the author meant this for a SKILL.md, whether or not an agent would agree."""
    return name.lower() in _SKILL_FILE_SPELLINGS | DOUBTFUL_SPELLINGS


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown", ".mdx")) or is_skill_file(name)


def is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES)
