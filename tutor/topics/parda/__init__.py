"""The lesson `parda`."""
