"""A learner, the journal of what they do, and the school that holds them."""
