"""Playing against bots: a free match, and a lesson's guided hands."""
