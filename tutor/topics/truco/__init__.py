"""The lesson `truco`."""
