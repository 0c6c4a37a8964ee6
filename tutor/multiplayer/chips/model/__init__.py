"""Purses and pots, as plain data and rules."""
