"""Assignments: the plain pages and their forms."""
