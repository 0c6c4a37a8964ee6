"""The skills, glossary terms and guided hands on playing in teams."""

from tutor.course.model.chapter import ENVIDO_TALK, Chapter, Guide, Skill, Term
from tutor.engine.calls import TRUCO_CALLS, Call
from tutor.text.messages import tr
from tutor.topics.pairs.questions import counts, signs, turns

_TITLE = tr("Playing in pairs")
_BLURB = tr("Partners, señas, and the table of six.")

_SKILLS = {
    "team_turns": Skill(
        tr("Turns in teams"),
        tr("Start from what happened last. Cards, calls and deals each go in a fixed order."),
    ),
    "team_play": Skill(
        tr("Playing for your side"),
        tr("Find the best card or count on the table so far, and ask which side it belongs to."),
    ),
    "signs": Skill(
        tr("Señas"), tr("Look at the eyes, then the mouth. Right and left are the signer's own.")
    ),
}

_TERMS = {
    "side": Term(
        tr("side: *side, *partner"),
        tr("Two or three partners, who sit between their rivals and share one score."),
    ),
    "senas": Term(
        tr("señas: señas, seña"),
        tr(
            "Small gestures that tell your partner your best cards. They are allowed, and so is "
            "catching a rival's."
        ),
    ),
    "pica-pica": Term(
        tr("pica-pica: pica-pica, duel, duels"),
        tr(
            "With six players, a deal played as three duels between those who face each other. It "
            "alternates with team hands in the middle of the match."
        ),
    ),
}

_GUIDES = (
    Guide(
        tr("The pie plays last"),
        "12e 6c 4o, 2b 5o 10c, 1c 11b 7c, *3o 4c 10e",
        "12e 2b 11b *4c 5o 1c *3o 4o",
        tr("Your partner is winning. Do not beat them: throw the 4 de copas."),
        tr("Now a rival is winning, and one more trick will do. Play the 3 de oros."),
        moral=tr(
            "Your partner took one trick and you the other: you kept your 3 until it was needed."
        ),
        calls=(),
        signs=False,
    ),
    Guide(
        tr("Counts round the table"),
        "7c 12c 4b, 3e 5o 10b, 5b 6e 3b, *7o 6o 2e",
        "4b 5o 3b *envido quiero *7o *2e 7c 10b 5b",
        tr("You have 33, and after your card it will be too late. Say “envido”."),
        tr("A rival's 3 is winning, and only one card of yours beats it: the 7 de oros."),
        tr("You took the trick, so you lead. Play the 2 de espadas."),
        moral=tr(
            "Your partner's count was poor, and it did not matter: the best one wins for its side."
        ),
        calls=ENVIDO_TALK,
        signs=False,
    ),
    Guide(
        tr("Trust the señas"),
        "*4c 6b 5o, 12b 2o 5c, 1e 3c 4b, 2e 1o 10c",
        "*4c 12b 3c 10c 4b truco *retruco quiero 1o *5o 5c 2e *6b 2o 1e",
        tr("Your partner is pie and has the good cards. Lead the 4 de copas."),
        tr(
            "You answer for the side. It has the first trick, and your partner still "
            "holds the top card, so you cannot lose. Say “retruco”."
        ),
        tr("Let this trick go: throw the 5 de oros."),
        tr("Play the 6 de bastos, and leave the rest to your partner."),
        moral=tr("You won a retruco with a 4, a 5 and a 6. That is what señas are for."),
        calls=(*TRUCO_CALLS, Call.QUIERO, Call.NO_QUIERO, Call.MAZO),
        signs_note=tr(
            "Your partner raises their eyebrows and bites their lip: the top card and a 3. "
            "You have nothing good, so close your eyes."
        ),
    ),
)

CHAPTER = Chapter(
    "07-pairs.ipynb",
    _TITLE,
    _BLURB,
    "1b 7e",
    _SKILLS,
    _TERMS,
    (*turns.KINDS, *signs.KINDS, *counts.KINDS),
    _GUIDES,
    questions=12,
)
