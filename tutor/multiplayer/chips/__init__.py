"""Chips and levels: what tables stake, and what study earns."""
