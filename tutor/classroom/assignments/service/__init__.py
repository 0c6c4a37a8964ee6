"""Assignments: permissions and transactions."""
