"""A skill's tests, run and reported: saved phrases and regression cases."""
