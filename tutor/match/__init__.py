"""One log of a match, for practice, guided and assigned hands, and the tables."""
