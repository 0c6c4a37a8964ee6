"""The static site: the tutor for one person, run by their own browser with no server."""
