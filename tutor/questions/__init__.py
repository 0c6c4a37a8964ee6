"""Asking, parsing and grading questions, whatever their topic."""
