"""A script's command, environment and outcome."""
