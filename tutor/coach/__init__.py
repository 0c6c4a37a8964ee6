"""Odds, advice and the practice bot. Everything here sees one seat's view, never the hand."""
