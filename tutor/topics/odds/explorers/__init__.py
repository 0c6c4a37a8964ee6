"""Charts of the odds, and the sayings of the table."""
