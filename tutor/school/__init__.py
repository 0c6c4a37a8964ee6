"""What people do, with its transactions. Only this package touches the store."""
