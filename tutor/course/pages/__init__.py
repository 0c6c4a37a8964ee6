"""Course: the plain pages and their forms."""
