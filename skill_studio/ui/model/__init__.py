"""Asking a real model from the window."""
