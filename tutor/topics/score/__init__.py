"""The lesson on keeping score, and the end of a match."""
