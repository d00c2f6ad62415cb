"""Making skills: a new one, a copy, a merge of two."""
