"""The panel that edits and runs regression cases."""
