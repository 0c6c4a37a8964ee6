"""The skills, glossary terms and guided hands on the deck, the deal and the first hand."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.engine.cards import parse_cards
from tutor.text.messages import tr
from tutor.topics.deck.questions import KINDS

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

_TERMS = (
    Term(
        "suit",
        tr("suit: suit, suits, *espadas, *bastos, *oros, *copas"),
        tr("One of the four families of cards: espadas, bastos, oros and copas."),
        "5e 5b 5o 5c",
    ),
    Term(
        "figure",
        tr("figure: figure, figures, sota, sotas, caballo, caballos, rey, reyes"),
        tr(
            "A card with a person on it: the sota stands, the caballo rides and the rey wears a "
            "crown."
        ),
        "10o 11c 12e",
    ),
    Term(
        "pinta",
        tr("la pinta: la pinta, pinta"),
        tr(
            "The breaks in the top and bottom lines of a card's frame, which tell its suit from "
            "the edge alone."
        ),
        "4o 4c 4e 4b",
    ),
    Term(
        "mano",
        tr("mano: mano"),
        tr(
            "The player who goes first. The role moves on with every deal, and mano has the edge "
            "in ties."
        ),
    ),
    Term(
        "pie",
        tr("pie: pie, pies"),
        tr("The player who goes last. In teams, each side has its own."),
    ),
    Term(
        "trick",
        tr("trick: trick, tricks"),
        tr(
            "One card from each player. The strongest takes it, and its player goes first in the "
            "next."
        ),
    ),
    Term("lead", tr("lead: *lead, *leads, *leading"), tr("To play the first card of a trick.")),
    Term(
        "hand",
        tr("hand: *hand, *hands"),
        tr(
            "Everything that is played with one deal: up to three tricks. The word also names the "
            "cards that you hold."
        ),
    ),
    Term(
        "match",
        tr("match: *match, *matches"),
        tr("Hands in a row, until a side reaches the agreed score."),
    ),
    Term(
        "cut",
        tr("cut: *cut, *cuts"),
        tr("To lift off part of the shuffled deck and put it underneath, before the deal."),
    ),
    Term(
        "point",
        tr("point: *point, *points"),
        tr("The unit of the score. A hand with no bets is worth one."),
    ),
    Term(
        "target",
        tr("target: *target, *lack"),
        tr("The score that wins the match. What you still need to reach it is what you lack."),
    ),
    Term(
        "house-rules",
        tr("house rules: house rules, house rule"),
        tr("The few points on which tables differ. Agree on them before the first deal."),
    ),
)

# Each deal has one card of each plain number, so that no way of playing it brings a surprise.
_GUIDES = (
    Guide(
        tr("Your first hand"),
        ("12o 4e 11c", "10b 6e 5c"),
        0,
        (
            ("12o", tr("You are mano, so you lead. Tap your rey, the 12 de oros.")),
            ("5c", None),
            (
                "11c",
                tr("The trick is yours, so you lead again. Play the caballo, the 11 de copas."),
            ),
            ("6e", None),
        ),
        tr("Two tricks win the hand, and its point, so the last cards are not played."),
        ladder=False,
    ),
    Guide(
        tr("Any suit will do"),
        ("10o 11e 4b", "5o 12c 6e"),
        1,
        (
            ("10o", None),
            (
                "12c",
                tr("Now you are pie. You need not play oros: beat the sota with the 12 de copas."),
            ),
            ("5o", tr("You took the trick, so you lead. Play the 5 de oros.")),
            ("11e", None),
            ("4b", None),
            ("6e", tr("One trick each, so the third decides. Play the 6 de espadas.")),
        ),
        tr("The suits made no difference: the higher number took every trick."),
        ladder=False,
    ),
    Guide(
        tr("Lose a trick, win the hand"),
        ("12b 6o 5e", "11o 4c 10e"),
        1,
        (
            ("12b", None),
            ("4c", tr("Nothing of yours beats that rey, so give up your lowest: the 4 de copas.")),
            ("6o", None),
            (
                "10e",
                tr("Your rival took the trick and leads. Take this one with the 10 de espadas."),
            ),
            ("11o", tr("Now you lead, with the card that you saved: the 11 de oros.")),
            ("5e", None),
        ),
        tr("Any two tricks will do. You have played Truco; next come the cards with surprises."),
        ladder=False,
    ),
)

CHAPTER = Chapter(
    "deck",
    "00-deck.ipynb",
    tr("The deck"),
    tr("Meet the cards, deal them, and play your first hand."),
    parse_cards("1c 11b 1o"),
    _SKILLS,
    _TERMS,
    KINDS,
    _GUIDES,
    questions=9,
)
