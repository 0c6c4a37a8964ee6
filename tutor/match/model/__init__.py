"""The events of a match, the log that they add up to, and one chair's sight of it."""
