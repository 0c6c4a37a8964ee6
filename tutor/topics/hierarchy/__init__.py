"""The lesson `hierarchy`."""
