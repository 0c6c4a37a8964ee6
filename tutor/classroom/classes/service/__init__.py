"""Classes: permissions and transactions."""
