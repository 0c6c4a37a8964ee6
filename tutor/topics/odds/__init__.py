"""The lesson `odds`."""
