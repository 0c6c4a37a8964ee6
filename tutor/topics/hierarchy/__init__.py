"""The lesson on the ladder of the cards."""
