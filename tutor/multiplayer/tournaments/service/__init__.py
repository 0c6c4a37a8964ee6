"""Storing a tournament, keeping it going, and its teacher's decisions."""
