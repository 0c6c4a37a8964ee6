"""Odds, advice, verdicts and the bots. Everything here sees one seat's view, never the hand."""
