"""The skills, glossary terms and guided hands on hiding, lying and reading a hand."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.text.messages import tr
from tutor.topics.bluff.questions import clues, lies

_TITLE = tr("The bluff")
_BLURB = tr("Hide your best card, lie well, and read your rival.")

_SKILLS = {
    "hiding": Skill(
        tr("Keeping the best card"),
        tr("Look at the first trick. Can your best card afford to wait?"),
    ),
    "lying": Skill(
        tr("When to lie"), tr("Ask what the lie risks, and whether your rival could give up.")
    ),
    "deducing": Skill(
        tr("Reading a hand"),
        tr("Try each card with the two on the table. Does it make the count that was said?"),
    ),
}

_TERMS = {
    "bluff": Term(
        tr("bluff: bluff, bluffs, bluffing"),
        tr(
            "A bet with poor cards, made in the hope that the rival gives up. It is a fair part "
            "of the game."
        ),
    )
}

_GUIDES = (
    Guide(
        tr("The trap"),
        "10e 2c 3o, *12o 1e 5c",
        "10e *12o *5c 2c truco *retruco quiero 3o *1e",
        tr("Take the first trick cheaply, with the 12 de oros."),
        tr("Your ancho cannot lose, so let it wait. Look weak: lead the 5 de copas."),
        tr("Your rival has walked into it. Say “retruco”."),
        tr("Now show it: play the 1 de espadas."),
        moral=tr("Played at once, the ancho would have won 1 point. Kept hidden, it won 3."),
    ),
    Guide(
        tr("Two lies"),
        "6o 11e 10b, *7b 4c 5e",
        "6o *envido no_quiero *7b *5e 11e 10b *truco no_quiero",
        tr("Mano kept quiet, and a lone 7 is the hand to lie with. Say “envido”."),
        tr("It worked. Take the first trick with the 7 de bastos."),
        tr("You have nothing left, but only you know it. Lead the 5 de espadas."),
        tr("Your 4 loses, but your rival cannot feel safe with a sota. Say “truco”."),
        moral=tr("Two points from nothing. Good lies are often caught too: they about break even."),
    ),
    Guide(
        tr("The count gives it away"),
        "7c 6c 3e, *1o 5b 11b",
        "envido *quiero 6c *11b *5b 3e truco *quiero 7c *retruco no_quiero",
        tr("Your 25 is worth a quiero. Say it, and listen to the count."),
        tr("33 takes a 7 and a 6 of one suit: remember it. Play the 11 de bastos."),
        tr("Lead the 5 de bastos, and keep your best card for the end."),
        tr("To make 33, that last card must be the false seven of copas. Say “quiero”."),
        tr("Just as you thought. You cannot lose now, so say “retruco”."),
        moral=tr("Your rival won the envido, but saying the count gave the lie away."),
    ),
)

_KINDS = (*lies.KINDS, *clues.KINDS)
CHAPTER = Chapter(
    "09-bluff.ipynb", _TITLE, _BLURB, "4c 5e 7b", _SKILLS, _TERMS, _KINDS, _GUIDES, questions=12
)
