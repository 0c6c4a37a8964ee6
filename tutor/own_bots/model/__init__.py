"""Playing with a function of a view, and what the results prove."""
