"""Rules: a skill goes in, findings come out."""
