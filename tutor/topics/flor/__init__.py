"""The lesson on flor."""
