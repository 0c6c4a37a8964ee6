"""The lesson `envido`."""
