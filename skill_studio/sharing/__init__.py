"""Passing skills on: install, pack, import."""
