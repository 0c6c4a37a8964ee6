"""House rules to try and to set, and other games."""
