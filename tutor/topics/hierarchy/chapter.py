"""The skills, glossary terms and guided hands on the ladder of the cards."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.engine.cards import LEVELS, parse_cards
from tutor.text.messages import tr
from tutor.topics.hierarchy.questions import KINDS

_SKILLS = {
    "ladder": Skill(
        tr("Ranking the cards"),
        tr("Four cards stand alone at the top. Then come the 3s and the 2s. Equal steps tie."),
    ),
    "economy": Skill(
        tr("Winning cheaply"),
        tr("Set aside the cards that lose or only tie. Of the rest, take the weakest."),
    ),
    "false_cards": Skill(
        tr("False aces and sevens"),
        tr("Only two aces and two sevens are top cards, and none of them is of copas."),
    ),
}

_TERMS = (
    Term(
        "ladder",
        tr("ladder: ladder"),
        tr("The order of the cards, in {steps} steps. Cards on one step tie.", steps=len(LEVELS)),
        "1e 3o 12c 4b",
    ),
    Term(
        "ancho",
        tr("ancho: ancho, anchos"),
        tr("The aces of espadas and bastos: the two strongest cards, in that order."),
        "1e 1b",
    ),
    Term(
        "top-four",
        tr("top four: top four, top card, top cards, *four cards stand alone at the top"),
        tr("The four strongest cards. Each has a step to itself, so nothing ties with it."),
        "1e 1b 7e 7o",
    ),
    Term(
        "false-ace",
        tr("false ace: false ace, false aces"),
        tr("The aces of oros and copas. They come below the twos and above the reyes."),
        "1o 1c",
    ),
    Term(
        "false-seven",
        tr("false seven: false seven, false sevens, sietes malos"),
        tr("The sevens of bastos and copas. Even a sota beats them."),
        "7b 7c",
    ),
)

_GUIDES = (
    Guide(
        tr("Win cheaply"),
        ("12o 6c 2b", "3e 1c 5b"),
        1,
        (
            ("12o", None),
            ("1c", tr("Two of your cards beat the rey. Tap the cheaper one: the 1 de copas.")),
            ("5b", tr("You took the trick, so you lead. Play the 5 de bastos and keep your 3.")),
            ("6c", None),
            ("2b", None),
            ("3e", tr("One trick each. This is what you saved the 3 de espadas for.")),
        ),
        tr("Had you spent the 3 on the rey, that 2 would have beaten your false ace."),
    ),
    Guide(
        tr("Do not be fooled"),
        ("1b 7c 1o", "4o 10e 2c"),
        1,
        (
            ("1b", None),
            ("4o", tr("That ace is real, and you cannot beat it. Give up the 4 de oros.")),
            ("7c", None),
            ("10e", tr("A seven, but a false one. Even your sota, the 10 de espadas, beats it.")),
            ("2c", tr("One trick each, and you lead. Play the 2 de copas.")),
            ("1o", None),
        ),
        tr("Two aces and a seven looked frightening, but only one of them was the real thing."),
    ),
)

CHAPTER = Chapter(
    "hierarchy",
    "01-hierarchy.ipynb",
    tr("The ladder"),
    tr("Which card beats which, and which only look strong."),
    parse_cards("7e 1b 1e"),
    _SKILLS,
    _TERMS,
    KINDS,
    _GUIDES,
    questions=10,
)
