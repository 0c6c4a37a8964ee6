"""What migration 0004 does to the rows of format 0003. It imports nothing that may change."""
