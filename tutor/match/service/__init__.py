"""Match: permissions and transactions."""
