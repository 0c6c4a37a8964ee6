"""Exports: the plain pages and their forms."""
