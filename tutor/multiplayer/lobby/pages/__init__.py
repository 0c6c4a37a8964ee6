"""Lobby: the plain pages and their forms."""
