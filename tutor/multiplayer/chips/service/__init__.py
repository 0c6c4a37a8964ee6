"""The ledger of chips, and paying for study."""
