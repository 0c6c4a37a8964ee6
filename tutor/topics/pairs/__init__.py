"""The lesson `pairs`."""
