"""Which skill a phrase would load."""
