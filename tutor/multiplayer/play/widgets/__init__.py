"""A match at a table, as its players and a projector see it."""
