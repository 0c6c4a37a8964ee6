"""The workshops: notebooks outside the course, which show their code."""

from typing import NamedTuple

from tutor.engine.cards import Cards, parse_cards
from tutor.text.messages import Message, tr


class Workshop(NamedTuple):
    """One of `lessons/LANG/workshops/`, as the home page offers it."""

    subject: Message
    title: Message
    blurb: Message
    cover: Cards


WORKSHOPS = {
    "counting": Workshop(
        tr("Combinatorics"),
        tr("Counting every hand"),
        tr("Exact chances, by formula and by trying all the hands."),
        parse_cards("5o 6o 7o"),
    ),
    "simulation": Workshop(
        tr("Statistics"),
        tr("Simulation against the exact odds"),
        tr("Deal thousands of hands, and learn how far to trust the result."),
        parse_cards("4c 11b 2e"),
    ),
    "bot": Workshop(
        tr("Programming"),
        tr("A bot that beats the beginner"),
        tr("Write a player in a few lines, and measure how good it is."),
        parse_cards("3b 12e 1e"),
    ),
    "answers": Workshop(
        tr("For teachers"),
        tr("What did the class find hard?"),
        tr("Find the hardest questions and the commonest mistakes."),
        parse_cards("10e 11c 12b"),
    ),
}
