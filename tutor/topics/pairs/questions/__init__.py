"""Questions on playing in teams."""
