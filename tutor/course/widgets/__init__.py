"""What the explorers of several lessons are built from."""
