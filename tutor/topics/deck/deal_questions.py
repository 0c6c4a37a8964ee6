"""Questions on the deal: who cuts, who is mano, and where the deck is left."""

from random import Random
from typing import ClassVar, NamedTuple

from tutor.art.scene import Picture, Scene
from tutor.art.seating import Seating, seating_svg
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.text.messages import Message, joined, tr

NAMES = ("Ana", "Beto", "Cami", "Dani", "Eva", "Fabi")  # by chair, going round to the right
# Each part in a deal, as a seat counted from mano.
MANO, DEALER, CUTTER, NEXT_MANO = 0, -1, -2, 1

_WRONG_WAY = Mistake(
    "deal_wrong_way",
    tr("You went the wrong way round. Imagine sitting in that chair, facing the table."),
)
_DECK_SIDE = Mistake(
    "deck_side", tr("You took the wrong side of the deck: it lies on the right of whoever dealt.")
)


def seating_picture(table: Seating) -> Picture:
    here, beyond = table.names[table.deck], table.names[(table.deck + 1) % len(table.names)]
    lies = tr("The deck lies between {one} and {other}.", one=here, other=beyond)
    alt = joined(
        tr("A table seen from above. Anticlockwise: {names}.", names=tuple(table.names)),
        lies if table.put_down else tr("{name} has the deck.", name=here),
    )
    return Picture(seating_svg(table), alt, 250)


class _Ask(NamedTuple):
    text: Message
    seat: int  # the answer
    reason: Message
    slips: dict[int, Mistake]
    from_deck: bool = False  # the dealer is not named: only the deck on the table tells


class _AboutTheDeal(DealtKind):
    """The question's seat is the one in the bottom chair."""

    skill = "dealing"
    asks: ClassVar[tuple[_Ask, _Ask, _Ask]]  # by difficulty

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seats = rng.choice((4, 6)) if difficulty == 3 else 4
        return Situation(Hand.deal(rng, seats=seats).dealt, seat=rng.randrange(seats))

    def _chair(self, question: Question, seat: int) -> int:
        return (seat - question.seat) % len(question.hands)

    def _name(self, question: Question, seat: int) -> str:
        return NAMES[self._chair(question, seat)]

    def _named(self, question: Question, text: Message) -> Message:
        parts = {"mano": MANO, "dealer": DEALER, "cutter": CUTTER, "next": NEXT_MANO}
        return text.given(**{part: self._name(question, seat) for part, seat in parts.items()})

    def _scene(self, question: Question, lit: int | None) -> Scene:
        names, dealt = NAMES[: len(question.hands)], self.asks[question.difficulty - 1].from_deck
        chair = None if lit is None else self._chair(question, lit)
        table = Seating(names, self._chair(question, DEALER), put_down=dealt, lit=chair)
        return Scene(pictures=(seating_picture(table),))

    def prompt(self, question: Question) -> Prompt:
        text = self._named(question, self.asks[question.difficulty - 1].text)
        names = tuple((name, joined(name)) for name in NAMES[: len(question.hands)])
        return Prompt(text, self._scene(question, None), Choose(names))

    def reveal(self, question: Question) -> Scene:
        return self._scene(question, self.asks[question.difficulty - 1].seat)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (self._name(question, self.asks[question.difficulty - 1].seat),)

    def explain(self, question: Question) -> Message:
        return self._named(question, self.asks[question.difficulty - 1].reason)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        slips = self.asks[question.difficulty - 1].slips.items()
        other = Mistake("wrong_chair", tr("Start from whoever deals, and go one chair at a time."))
        return next((slip for seat, slip in slips if self._name(question, seat) == answer), other)


_BY_THE_DECK = tr(
    "Whoever deals leaves the deck on their right, next to mano. "
    "So {dealer} dealt, and {mano} is mano."
)


class WhoIsMano(_AboutTheDeal):
    id, title = "who_is_mano", tr("Who is mano")
    asks = (
        _Ask(
            tr("{dealer} deals. Who is mano, and plays first?"),
            MANO,
            tr("Mano sits on the right of whoever deals, and {mano} is on the right of {dealer}."),
            {
                CUTTER: _WRONG_WAY,
                DEALER: Mistake("dealer_is_mano", tr("Whoever deals is pie, and plays last.")),
            },
        ),
        _Ask(
            tr("The cards have been dealt, and the deck was left here. Who is mano?"),
            MANO,
            _BY_THE_DECK,
            {DEALER: _DECK_SIDE},
            from_deck=True,
        ),
        _Ask(
            tr("{dealer} deals this hand. Who will be mano in the next one?"),
            NEXT_MANO,
            tr("{mano} is mano now. Mano moves one chair to the right after each hand: {next}."),
            {
                MANO: Mistake("mano_stays", tr("That is mano in this hand, not in the next.")),
                DEALER: _WRONG_WAY,
                CUTTER - 1: _WRONG_WAY,
            },
        ),
    )


class WhoDeals(_AboutTheDeal):
    id, title = "who_deals", tr("Who cuts and who deals")
    asks = (
        _Ask(
            tr("{dealer} has shuffled. Who cuts?"),
            CUTTER,
            tr(
                "The cut is made on the left of whoever deals: {cutter} is on the left of {dealer}."
            ),
            {
                MANO: _WRONG_WAY,
                DEALER: Mistake("dealer_cuts", tr("Nobody cuts a deck that they have shuffled.")),
            },
        ),
        _Ask(
            tr("{dealer} deals this hand. Who will deal the next one?"),
            MANO,
            tr("The deal passes to the right, so {mano}, who is mano now, deals next."),
            {
                CUTTER: _WRONG_WAY,
                DEALER: Mistake("dealer_stays", tr("Nobody deals twice running.")),
            },
        ),
        _Ask(
            tr("The cards have been dealt, and the deck was left here. Who dealt?"),
            DEALER,
            _BY_THE_DECK,
            {MANO: _DECK_SIDE},
            from_deck=True,
        ),
    )


KINDS = (WhoIsMano(), WhoDeals())
