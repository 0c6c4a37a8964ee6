"""Getting a seat, and the teacher's view of the tables."""
