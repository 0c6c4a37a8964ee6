"""The lesson on chances and prices."""
