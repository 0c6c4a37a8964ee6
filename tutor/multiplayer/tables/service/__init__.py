"""Tables: permissions and transactions."""
