"""The skills, glossary terms and guided hands on house rules and the other Trucos."""

from tutor.course.model.chapter import ALL_TALK, Chapter, Guide, Skill, Term
from tutor.engine.cards import parse_cards
from tutor.text.messages import tr
from tutor.topics.variants.questions import house_rules, other_games

_SKILLS = {
    "house_rules": Skill(
        tr("Playing by another table's rules"),
        tr("Read the rule in the question first: it may not be the one that you are used to."),
    ),
    "other_trucos": Skill(
        tr("Other games called Truco"),
        tr("In Paulista the next rank up is promoted; in Uruguay, five cards of the turned suit."),
        drilled=False,  # another game's ladder would only blur ours
    ),
}

_TERMS = (
    Term(
        "truco-cego",
        tr("truco cego: truco cego"),
        tr("Southern Brazil's name for this game. It is blind only in that no card is turned up."),
    ),
    Term(
        "paulista",
        tr("Truco Paulista: Truco Paulista, *vira, *manilhas"),
        tr(
            "A different game, from São Paulo: a card is turned up to decide the strongest ones, "
            "and there is no envido."
        ),
    ),
    Term(
        "muestra",
        tr("muestra: muestra, piezas"),
        tr(
            "The card turned up in Uruguayan Truco, a different game. Five cards of its suit, the "
            "piezas, beat all others."
        ),
    ),
)

_THREE_OROS = ("7c 6c 4b", "6o 3o 1o")
_GUIDES = (
    Guide(
        tr("Three oros, without flor"),
        _THREE_OROS,
        1,
        (
            ("envido", None),
            ("quiero", tr("No flor at this table, so your best two oros count. Say “quiero”.")),
            ("7c", None),
            ("1o", tr("Take the first trick with the 1 de oros, your cheapest card that wins.")),
            ("6o", tr("Lead the 6 de oros, and keep your 3 for the end.")),
            ("6c", None),
        ),
        tr("Your 29 was worth accepting, but it lost. Next: the same cards, at a table with flor."),
        ALL_TALK,
        house={"flor": False},
    ),
    Guide(
        tr("The same cards, with flor"),
        _THREE_OROS,
        1,
        (
            ("7c", None),
            (
                "1o",
                tr("Here your oros are a flor, and nobody can call envido. Play the 1 de oros."),
            ),
            ("6o", tr("The tricks go just as before. Lead the 6 de oros.")),
            ("6c", None),
        ),
        tr("The same deal: 1 to 2 against you without flor, and 4 to 0 for you with it."),
        ALL_TALK,
        house={"flor": True},
    ),
    Guide(
        tr("A falta that does not end the match"),
        ("6e 5e 12b", "7o 6o 3c"),
        1,
        (
            ("falta_envido", None),
            (
                "quiero",
                tr("Here the falta always pays what the leader lacks. You have 33: accept."),
            ),
            ("12b", None),
            ("3c", tr("The match goes on, and so does the hand. Play the 3 de copas.")),
            ("truco", tr("You have the first trick and a strong card left. Say “truco”.")),
            ("no_quiero", None),
        ),
        tr("That falta paid 20. Where it pays the whole match in malas, you would have won there."),
        ALL_TALK,
        (10, 4),
        {"target": 30, "falta": "leader"},
    ),
)

CHAPTER = Chapter(
    "variants",
    "10-variants.ipynb",
    tr("House rules"),
    tr("Set your family's rules, and meet the other Trucos."),
    parse_cards("10o 11c 12e"),
    _SKILLS,
    _TERMS,
    (*house_rules.KINDS, *other_games.KINDS),
    _GUIDES,
    questions=12,
)
