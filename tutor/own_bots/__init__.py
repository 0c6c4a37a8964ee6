"""A learner's own bot: calling it, measuring it in a series, and explaining its failures."""
