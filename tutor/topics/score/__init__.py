"""The lesson `score`."""
