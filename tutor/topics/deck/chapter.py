"""The first lesson: the deck, the deal and the aim."""

from tutor.course.model.chapter import Chapter, Skill
from tutor.engine.cards import parse_cards
from tutor.match.model.guides import Guide
from tutor.text.messages import tr
from tutor.topics.deck import card_questions, deal_questions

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
    (*card_questions.KINDS, *deal_questions.KINDS),
    _GUIDES,
    9,
)
