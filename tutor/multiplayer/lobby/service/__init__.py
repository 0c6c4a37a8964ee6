"""Lobby: permissions and transactions."""
