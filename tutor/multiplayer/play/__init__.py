"""A match at a table: its moves, its clock and its talk."""
