"""The skills, glossary terms and guided hands on house rules and the other Trucos."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.text.messages import tr
from tutor.topics.variants.questions import KINDS

_TITLE = tr("House rules")
_BLURB = tr("Set your family's rules, and meet the other Trucos.")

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

_TERMS = {
    "truco-cego": Term(
        tr("truco cego: truco cego"),
        tr("Southern Brazil's name for this game. It is blind only in that no card is turned up."),
    ),
    "paulista": Term(
        tr("Truco Paulista: Truco Paulista, *vira, *manilhas"),
        tr(
            "A different game, from São Paulo: a card is turned up to decide the strongest ones, "
            "and there is no envido."
        ),
    ),
    "muestra": Term(
        tr("muestra: muestra, piezas"),
        tr(
            "The card turned up in Uruguayan Truco, a different game. Five cards of its suit, the "
            "piezas, beat all others."
        ),
    ),
}

_GUIDES = (
    Guide(
        tr("Three oros, without flor"),
        "7c 6c 4b, *6o 3o 1o",
        "envido *quiero 7c *1o *6o 6c",
        tr("No flor at this table, so your best two oros count. Say “quiero”."),
        tr("Take the first trick with the 1 de oros, your cheapest card that wins."),
        tr("Lead the 6 de oros, and keep your 3 for the end."),
        moral=tr(
            "Your 29 was worth accepting, but it lost. Next: the same cards, at a table with flor."
        ),
        house={"flor": False},
    ),
    Guide(
        tr("The same cards, with flor"),
        "7c 6c 4b, *6o 3o 1o",
        "7c *1o *6o 6c",
        tr("Here your oros are a flor, and nobody can call envido. Play the 1 de oros."),
        tr("The tricks go just as before. Lead the 6 de oros."),
        moral=tr("The same deal: 1 to 2 against you without flor, and 4 to 0 for you with it."),
        house={"flor": True},
    ),
    Guide(
        tr("A falta that does not end the match"),
        "6e 5e 12b, *7o 6o 3c",
        "falta_envido *quiero 12b *3c *truco no_quiero",
        tr("Here the falta always pays what the leader lacks. You have 33: accept."),
        tr("The match goes on, and so does the hand. Play the 3 de copas."),
        tr("You have the first trick and a strong card left. Say “truco”."),
        moral=tr(
            "That falta paid 20. Where it pays the whole match in malas, you would have won there."
        ),
        score=(10, 4),
        house={"target": 30, "falta": "leader"},
    ),
)

CHAPTER = Chapter(
    "10-variants.ipynb",
    _TITLE,
    _BLURB,
    "10o 11c 12e",
    _SKILLS,
    _TERMS,
    KINDS,
    _GUIDES,
    questions=12,
)
