"""Questions: permissions and transactions."""
