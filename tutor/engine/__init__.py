"""The rules of Truco Argentino, on the standard library alone.

Cards are given as a string, like "7o 6o 1e", or as any sequence. `DECK` is the 40 cards by suit,
and `LEVELS` their fourteen rows of equal strength, strongest first.

>>> envido_count("7o 6o 1e")
33
>>> hand = Hand.from_cards(["7o 6o 1e", "3b 12c 4e"]).play_all("truco quiero 6o 3b")
>>> hand.results, hand.stake
(('pie',), 2)
"""

from tutor.engine.bets import envido_chains
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, LEVELS, Card, CardRow, Suit
from tutor.engine.counting import envido_cards, envido_count, flor_count, is_flor
from tutor.engine.errors import IllegalMoveError, MalformedError, TrucoError
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.reckoning import call_points, hand_winner, trick_winner
from tutor.engine.rules import Rules
from tutor.engine.signs import signs_for
from tutor.engine.view import View

__all__ = [
    "DECK", "LEVELS", "Call", "Card", "CardRow", "Hand", "IllegalMoveError", "MalformedError",
    "Match", "Rules", "Suit", "TrucoError", "View", "call_points", "envido_cards", "envido_chains",
    "envido_count", "flor_count", "hand_winner", "is_flor", "signs_for", "trick_winner",
]  # fmt: skip
