"""Tournaments: the plain pages and their forms."""
