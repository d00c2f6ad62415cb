"""The editor, and the other views of a file."""
