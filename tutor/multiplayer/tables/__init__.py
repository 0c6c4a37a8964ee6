"""Rooms, their players, and who sits at which table."""
