"""The lesson `variants`."""
