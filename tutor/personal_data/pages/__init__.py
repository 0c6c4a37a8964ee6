"""Personal data: the plain pages and their forms."""
