"""Teachers, their classes and their assignments."""
