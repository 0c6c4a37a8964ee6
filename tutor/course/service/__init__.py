"""The course's notebooks: the shipped ones, and a teacher's own."""
