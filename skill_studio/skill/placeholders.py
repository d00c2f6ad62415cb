"""Text in a body that some agents replace, or run, before their model reads it."""

import re

# The first group is the number of an argument, counted from 0.
ARGUMENT = re.compile(r"\$(?<!\\\$)(?:ARGUMENTS\[(\d{1,4})\]|ARGUMENTS|(\d{1,9})(?![A-Za-z0-9_]))")
SHELL_COMMAND = re.compile(r"!(?<!\S!)`([^`\n]+)`|```!(?<![^\s]```!)[ \t]*\n(.*)")
SKILL_FOLDER = re.compile(r"\$\{(?:CLAUDE|KIMI)_SKILL_DIR\}|\{baseDir\}")
