"""Review: permissions and transactions."""
