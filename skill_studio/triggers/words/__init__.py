"""The `words` level of the trigger estimate: evidence from the words that a phrase and a description share."""
