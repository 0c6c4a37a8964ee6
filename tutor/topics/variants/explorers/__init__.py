"""House rules to try and to set, and how others play."""
