"""Chips: permissions and transactions."""
