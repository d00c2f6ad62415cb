"""One skill as text: its frontmatter, edits to it, its references and its cost."""
