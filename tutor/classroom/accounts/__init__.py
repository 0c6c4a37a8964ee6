"""Teachers' accounts, and who is signed in."""
