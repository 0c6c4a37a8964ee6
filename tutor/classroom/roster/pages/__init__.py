"""Roster: the plain pages and their forms."""
