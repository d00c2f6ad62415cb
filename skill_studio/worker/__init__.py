"""The process that does the window's slow work."""
