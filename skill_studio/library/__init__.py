"""Skills on disk: finding, reading and changing them safely."""
