"""The lesson on playing in teams."""
