"""Personal data: permissions and transactions."""
