"""Matches between people."""
