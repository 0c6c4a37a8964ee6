"""Playing against bots: a practice match, and a lesson's guided hands."""
