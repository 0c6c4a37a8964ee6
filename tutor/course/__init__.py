"""The lessons, their questions and their hands. No I/O."""
