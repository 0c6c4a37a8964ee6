"""The lesson on house rules and the other Trucos."""
