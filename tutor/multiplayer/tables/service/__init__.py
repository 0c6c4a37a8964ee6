"""Reading rooms and tables, and every change of seats."""
