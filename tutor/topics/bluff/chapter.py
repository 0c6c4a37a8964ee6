"""The skills, glossary terms and guided hands on hiding, lying and reading a hand."""

from tutor.course.model.chapter import ALL_TALK, Chapter, Guide, Skill, Term
from tutor.engine.cards import parse_cards
from tutor.text.messages import tr
from tutor.topics.bluff.questions import clues, lies

_SKILLS = {
    "hiding": Skill(
        tr("Keeping the best card"),
        tr("Look at the first trick. Can your best card afford to wait?"),
    ),
    "lying": Skill(
        tr("When to lie"),
        tr("Ask what the lie risks, and whether your rival could give up."),
    ),
    "deducing": Skill(
        tr("Reading a hand"),
        tr("Try each card with the two on the table. Does it make the count that was said?"),
    ),
}

_TERMS = (
    Term(
        "bluff",
        tr("bluff: bluff, bluffs, bluffing"),
        tr(
            "A bet with poor cards, made in the hope that the rival gives up. It is a fair part "
            "of the game."
        ),
    ),
)

_GUIDES = (
    Guide(
        tr("The trap"),
        ("10e 2c 3o", "12o 1e 5c"),
        1,
        (
            ("10e", None),
            ("12o", tr("Take the first trick cheaply, with the 12 de oros.")),
            ("5c", tr("Your ancho cannot lose, so let it wait. Look weak: lead the 5 de copas.")),
            ("2c", None),
            ("truco", None),
            ("retruco", tr("Your rival has walked into it. Say “retruco”.")),
            ("quiero", None),
            ("3o", None),
            ("1e", tr("Now show it: play the 1 de espadas.")),
        ),
        tr("Played at once, the ancho would have won 1 point. Kept hidden, it won 3."),
        ALL_TALK,
    ),
    Guide(
        tr("Two lies"),
        ("6o 11e 10b", "7b 4c 5e"),
        1,
        (
            ("6o", None),
            ("envido", tr("Mano kept quiet, and a lone 7 is the hand to lie with. Say “envido”.")),
            ("no_quiero", None),
            ("7b", tr("It worked. Take the first trick with the 7 de bastos.")),
            ("5e", tr("You have nothing left, but only you know it. Lead the 5 de espadas.")),
            ("11e", None),
            ("10b", None),
            (
                "truco",
                tr("Your 4 loses, but your rival cannot feel safe with a sota. Say “truco”."),
            ),
            ("no_quiero", None),
        ),
        tr("Two points from nothing. Good lies are often caught too: they about break even."),
        ALL_TALK,
    ),
    Guide(
        tr("The count gives it away"),
        ("7c 6c 3e", "1o 5b 11b"),
        1,
        (
            ("envido", None),
            ("quiero", tr("Your 25 is worth a quiero. Say it, and listen to the count.")),
            ("6c", None),
            ("11b", tr("33 takes a 7 and a 6 of one suit: remember it. Play the 11 de bastos.")),
            ("5b", tr("Lead the 5 de bastos, and keep your best card for the end.")),
            ("3e", None),
            ("truco", None),
            (
                "quiero",
                tr("To make 33, that last card must be the false seven of copas. Say “quiero”."),
            ),
            ("7c", None),
            ("retruco", tr("Just as you thought. You cannot lose now, so say “retruco”.")),
            ("no_quiero", None),
        ),
        tr("Your rival won the envido, but saying the count gave the lie away."),
        ALL_TALK,
    ),
)

CHAPTER = Chapter(
    "bluff",
    "09-bluff.ipynb",
    tr("The bluff"),
    tr("Hide your best card, lie well, and read your rival."),
    parse_cards("4c 5e 7b"),
    _SKILLS,
    _TERMS,
    (*lies.KINDS, *clues.KINDS),
    _GUIDES,
    questions=12,
)
