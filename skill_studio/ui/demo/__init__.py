"""The demo's tour, and preparing a machine for it."""
