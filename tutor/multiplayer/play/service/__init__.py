"""Play: permissions and transactions."""
