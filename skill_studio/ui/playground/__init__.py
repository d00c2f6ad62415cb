"""The panel that tries phrases."""
