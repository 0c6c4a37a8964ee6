"""Study: what is drawn live, and what a press does."""
