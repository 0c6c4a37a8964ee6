"""The teacher's pages for starting and managing a tournament."""
