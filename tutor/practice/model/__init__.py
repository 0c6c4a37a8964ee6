"""What the bots do, and what the coach offers, in a match with one learner."""
