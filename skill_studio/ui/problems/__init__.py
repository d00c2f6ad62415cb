"""The list of problems, and the dialogs of their repairs."""
