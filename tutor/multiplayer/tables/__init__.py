"""Rooms, the people in them, and who sits at which table."""
