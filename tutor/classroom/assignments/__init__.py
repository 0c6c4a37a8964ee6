"""Assignments: setting them, attempting them, and their marks."""
