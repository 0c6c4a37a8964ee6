"""Figures that several lessons quote, from the engine."""

from tests.support.playing import played
from tutor.engine.cards import DECK, Card
from tutor.engine.counting import envido_count

NUMBERS = sorted({card.number for card in DECK})
PLAIN = [n for n in NUMBERS if not Card(f"{n}e").is_figure]
TRICKS = "7c 4o 6c 5o"


def paid(actions):
    return sum(played(actions).points)


def worth(actions):
    return played(actions).table.bets.stake


def count(text):
    return envido_count(tuple(map(Card, text.split())))
