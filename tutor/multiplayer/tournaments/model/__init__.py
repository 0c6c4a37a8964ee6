"""Fixtures, standings and a tournament's state, with no I/O."""
