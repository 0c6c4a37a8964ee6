"""The skills, glossary terms and guided hands on flor."""

from tutor.course.model.chapter import Chapter, Guide, Skill, Term
from tutor.engine.calls import Call
from tutor.engine.counting import SUIT_BONUS
from tutor.engine.stakes import LONE_FLOR, chain_accepted, chain_refused
from tutor.text.messages import tr
from tutor.topics.flor.questions import KINDS

_TITLE = tr("The flor")
_BLURB = tr("Three of a suit, for the tables that play it.")

_SKILLS = {
    "flor_count": Skill(
        tr("Counting a flor"),
        tr("A flor takes three of a suit, and all three count. In a tie, it matters who is mano."),
    ),
    "flor_stakes": Skill(
        tr("Betting on a flor"),
        tr("A flor cancels envido. A raise replaces the price; backing down pays the one before."),
    ),
}

_TERMS = {
    "flor": Term(
        tr("flor: flor, flors, flores"),
        tr(
            "Three cards of one suit, where the house plays it. It counts {bonus} plus all three, "
            "cancels envido, and scores {alone} if no rival has one.",
            bonus=SUIT_BONUS,
            alone=LONE_FLOR,
        ),
        "7c 4c 12c",
    ),
    "con-flor-quiero": Term(
        tr("con flor quiero: con flor quiero"),
        tr(
            "Accepting, with a flor against a flor. With no raise, the better one scores {yes}.",
            yes=chain_accepted((), flor=True),
        ),
    ),
    "me-achico": Term(
        tr("con flor me achico: con flor me achico, me achico"),
        tr("Refusing, with a flor against a flor. The rival scores less, and no count is said."),
    ),
    "contraflor": Term(
        tr("contraflor: contraflor, contraflores"),
        tr(
            "The raise of a flor against a flor: {yes} if accepted, {no} if refused.",
            yes=chain_accepted((Call.CONTRAFLOR,), flor=True),
            no=chain_refused((Call.CONTRAFLOR,), flor=True),
        ),
    ),
    "al-resto": Term(
        tr("contraflor al resto: contraflor al resto, al resto"),
        tr("The last raise between flors. Accepted, it pays the same as a falta envido."),
    ),
}

_WITH_FLOR = {"flor": True}
_GUIDES = (
    Guide(
        tr("A flor on its own"),
        "*3c 2c 5c, 7b 6b 11o",
        "*2c 6b *5c 11o 7b *truco no_quiero",
        tr("Three copas: your flor has scored, and envido is off. Lead the 2 de copas."),
        tr("Your rival now knows that you hold only copas. Lead the 5 de copas."),
        tr("Your 3 beats that 7, so a call risks nothing. Say “truco”."),
        moral=tr("Your rival held 33 for envido, and your flor left no chance to call it."),
        house=_WITH_FLOR,
    ),
    Guide(
        tr("Flor against flor"),
        "5e 4e 12e, *7b 5b 1b",
        "*contraflor quiero 4e *5b *truco no_quiero",
        tr("You both have a flor, and yours beats most. Say “contraflor”."),
        tr("The flor is yours, and the tricks remain. The 5 de bastos is enough."),
        tr("You have the first trick and a top card. Say “truco”."),
        moral=tr("A plain “con flor quiero” would have paid 4. Your raise made it 6."),
        house=_WITH_FLOR,
    ),
    Guide(
        tr("Back down, and play on"),
        "*1e 10e 12e, 7c 6c 4c",
        "contraflor_al_resto *no_quiero *10e 4c *12e 6c",
        tr("Your flor counts only 21. Say “con flor me achico”."),
        tr("Backing down does not give up the hand. Lead the 10 de espadas."),
        tr("You have the first trick. Lead the 12 de espadas, and keep your ancho."),
        moral=tr("Your rival's flor counted 37. Backing down cost 4 and kept you in the match."),
        house=_WITH_FLOR,
    ),
)

CHAPTER = Chapter(
    "06-flor.ipynb", _TITLE, _BLURB, "5c 6c 7c", _SKILLS, _TERMS, KINDS, _GUIDES, questions=10
)
