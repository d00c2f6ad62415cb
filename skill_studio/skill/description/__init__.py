"""What a description says: its clauses, and which questions it answers."""
