"""The lesson on the deck, the deal and the first hand."""
