"""Accounts: permissions and transactions."""
