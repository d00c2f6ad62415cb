"""The panel that runs scripts."""
