"""Tournaments: permissions and transactions."""
