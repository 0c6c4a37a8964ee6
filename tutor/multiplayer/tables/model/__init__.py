"""A table's options, and rooms, players and tables as plain data."""
