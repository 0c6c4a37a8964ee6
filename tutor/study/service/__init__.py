"""Study: permissions and transactions."""
