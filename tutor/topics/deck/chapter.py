"""The skills, glossary terms and guided hands on the deck, the deal and the first hand."""

from functools import partial

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.text.messages import tr
from tutor.topics.deck.questions import KINDS

_TITLE = tr("The deck")
_BLURB = tr("Meet the cards, deal them, and play your first hand.")

_SKILLS = {
    "deck": Skill(
        tr("Knowing the deck"),
        tr("Tell the suit by its drawing, or by the breaks in the frame. Then read the corner."),
    ),
    "dealing": Skill(
        tr("The deal"),
        tr("Imagine sitting in the dealer's chair. Everything but the cut goes to the right."),
    ),
    "tricks": Skill(
        tr("Taking tricks"),
        tr("The stronger card takes the trick, whatever its suit. Two tricks win the hand."),
    ),
}

_TERMS = {
    "suit": Term(
        tr("suit: suit, suits, *espadas, *bastos, *oros, *copas"),
        tr("One of the four families of cards: espadas, bastos, oros and copas."),
        "5e 5b 5o 5c",
    ),
    "figure": Term(
        tr("figure: *figure, figures, sota, sotas, caballo, caballos, rey, reyes"),
        tr(
            "A card with a person on it: the sota stands, the caballo rides and the rey wears a "
            "crown."
        ),
        "10o 11c 12e",
    ),
    "pinta": Term(
        tr("la pinta: la pinta, pinta"),
        tr(
            "The breaks in the top and bottom lines of a card's frame, which tell its suit from "
            "the edge alone."
        ),
        "4o 4c 4e 4b",
    ),
    "mano": Term(
        tr("mano: mano"),
        tr(
            "The player who goes first. The role moves on with every deal, and mano has the edge "
            "in ties."
        ),
    ),
    "pie": Term(
        tr("pie: pie, pies"), tr("The player who goes last. In teams, each side has its own.")
    ),
    "trick": Term(
        tr("trick: trick, tricks"),
        tr(
            "One card from each player. The strongest takes it, and its player goes first in the "
            "next."
        ),
    ),
    "lead": Term(tr("lead: *lead, *leads, *leading"), tr("To play the first card of a trick.")),
    "hand": Term(
        tr("hand: *hand, *hands"),
        tr(
            "Everything that is played with one deal: up to three tricks. The word also names the "
            "cards that you hold."
        ),
    ),
    "match": Term(
        tr("match: *match, *matches"), tr("Hands in a row, until a side reaches the agreed score.")
    ),
    "cut": Term(
        tr("cut: *cut, *cuts"),
        tr("To lift off part of the shuffled deck and put it underneath, before the deal."),
    ),
    "point": Term(
        tr("point: *point, *points"), tr("The unit of the score. A hand with no bets is worth one.")
    ),
    "target": Term(
        tr("target: *target, *lack"),
        tr("The score that wins the match. What you still need to reach it is what you lack."),
    ),
    "house-rules": Term(
        tr("house rules: house rules, house rule"),
        tr("The few points on which tables differ. Agree on them before the first deal."),
    ),
}

_first_guide = partial(Guide, calls=(), ladder=False)
# Each deal has one card of each plain number, so that no way of playing it brings a surprise.
_GUIDES = (
    _first_guide(
        tr("Your first hand"),
        "*12o 4e 11c, 10b 6e 5c",
        "*12o 5c *11c 6e",
        tr("You are mano, so you lead. Tap your rey, the 12 de oros."),
        tr("The trick is yours, so you lead again. Play the caballo, the 11 de copas."),
        moral=tr("Two tricks win the hand, and its point, so the last cards are not played."),
    ),
    _first_guide(
        tr("Any suit will do"),
        "10o 11e 4b, *5o 12c 6e",
        "10o *12c *5o 11e 4b *6e",
        tr("Now you are pie. You need not play oros: beat the sota with the 12 de copas."),
        tr("You took the trick, so you lead. Play the 5 de oros."),
        tr("One trick each, so the third decides. Play the 6 de espadas."),
        moral=tr("The suits made no difference: the higher number took every trick."),
    ),
    _first_guide(
        tr("Lose a trick, win the hand"),
        "12b 6o 5e, *11o 4c 10e",
        "12b *4c 6o *10e *11o 5e",
        tr("Nothing of yours beats that rey, so give up your lowest: the 4 de copas."),
        tr("Your rival took the trick and leads. Take this one with the 10 de espadas."),
        tr("Now you lead, with the card that you saved: the 11 de oros."),
        moral=tr(
            "Any two tricks will do. You have played Truco; next come the cards with surprises."
        ),
    ),
)

CHAPTER = Chapter(
    "00-deck.ipynb", _TITLE, _BLURB, "1c 11b 1o", _SKILLS, _TERMS, KINDS, _GUIDES, questions=9
)
