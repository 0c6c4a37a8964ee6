"""The lesson `deck`."""
