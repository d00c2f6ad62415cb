"""The frontmatter form."""
