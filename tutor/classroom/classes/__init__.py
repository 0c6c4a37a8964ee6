"""Classes, their students, and the codes with which they join."""
