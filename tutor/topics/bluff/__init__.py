"""The lesson `bluff`."""
