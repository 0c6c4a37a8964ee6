"""The lesson `flor`."""
