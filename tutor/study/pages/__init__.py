"""Study: the plain pages and their forms."""
