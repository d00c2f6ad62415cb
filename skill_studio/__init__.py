"""Skill Studio: a desktop editor for Agent Skills."""

__version__ = "0.1.0"
