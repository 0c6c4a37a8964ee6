"""Classes: the plain pages and their forms."""
