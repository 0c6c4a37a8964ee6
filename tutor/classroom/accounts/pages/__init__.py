"""Accounts: the plain pages and their forms."""
