"""The skills, glossary terms and guided hands on keeping score, and the end of a match."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.text.messages import tr
from tutor.topics.score.questions import KINDS

_TITLE = tr("The score")
_BLURB = tr("Keep it in matchsticks, and know how a match ends.")

_SKILLS = {
    "tally": Skill(
        tr("Keeping score"),
        tr("A square is five, and the malas fill first. Score the envido, and then the hand."),
    ),
    "finishing": Skill(
        tr("Who gets there first"),
        tr("See what each player lacks, and add the points in the order that they are won."),
    ),
    "score_answers": Skill(
        tr("Answering by the score"),
        tr("Price both answers. Nobody can score more than they lack."),
    ),
}

_TERMS = {
    "tally": Term(
        tr("tally: tally, tallies"),
        tr("The score, kept in matchsticks: four make a square, and the fifth goes across it."),
    )
}

_HOUSE = {"target": 30, "falta": "match"}
_GUIDES = (
    Guide(
        tr("One point is enough"),
        "*3e 2b 12o, 3o 11c 5b",
        "*2b 5b *12o 3o 11c *3e",
        tr("You lack one point, so truco could win you nothing more. Lead the 2 de bastos."),
        tr("Still no truco: a lost truco would lose the match. Play the 12 de oros."),
        tr("Play the 3 de espadas, for the hand and the match."),
        moral=tr("When the hand already pays all that you lack, a truco can only help your rival."),
        score=(29, 28),
        house=_HOUSE,
    ),
    Guide(
        tr("The falta as a shield"),
        "7c 4c 5o, *5e 11e 3b",
        "real_envido *falta_envido quiero 5o *11e *3b 4c",
        tr(
            "Losing this would lose the match. But you lack 1, so a falta is worth just 1. "
            "Say “falta envido”."
        ),
        tr("That cost you one point, not the match. Win with the 11 de espadas."),
        tr("One more trick is all that you need. Play the 3 de bastos."),
        moral=tr(
            "The falta cost no more than refusing, and a better count would have won you the match."
        ),
        score=(27, 29),
        house=_HOUSE,
    ),
    Guide(
        tr("Nothing left to lose"),
        "4b 10c 3o, *6o 12c 4e",
        "envido *quiero",
        tr("Your count is awful, but refusing would lose the match. Say “quiero”."),
        moral=tr("Your rival was bluffing. The envido ended the match, and not a card was played."),
        score=(29, 28),
        house=_HOUSE,
    ),
)

CHAPTER = Chapter(
    "05-score.ipynb", _TITLE, _BLURB, "5c 5o", _SKILLS, _TERMS, KINDS, _GUIDES, questions=10
)
