"""The `meaning` level of the trigger estimate: evidence from a multilingual sentence model."""
