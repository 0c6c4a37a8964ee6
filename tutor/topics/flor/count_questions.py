"""Questions on flor. They are asked with flor, whatever the learner's own table plays."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, Cards, Suit
from tutor.engine.counting import SUIT_BONUS, envido_count, flor_count, is_flor
from tutor.engine.rules import Rules
from tutor.questions.model.dealing import by_difficulty, draw, shuffled, until
from tutor.questions.model.question import (
    DealtKind,
    Mistake,
    Prompt,
    Question,
    Situation,
    match_mistake,
)
from tutor.questions.model.replies import Number
from tutor.text.bets import spot_flor
from tutor.text.cards import flor_sum
from tutor.text.messages import Message, joined, tr
from tutor.topics.envido.count_questions import BetterCount

NO_FLOR = "no_flor"
# In each question, and not once at the top of a sheet that may also hold questions without flor.
WITH_FLOR = tr("Playing with flor.")


def draw_flor(rng: Random, without: Cards = ()) -> Cards:
    suit = rng.choice(list(Suit))
    return tuple(rng.sample([c for c in DECK if c.suit is suit and c not in without], 3))


def two_flors(rng: Random) -> tuple[Cards, Cards]:
    mano = draw_flor(rng)
    return mano, draw_flor(rng, mano)


def one_flor(rng: Random, holder: int) -> tuple[Cards, Cards]:
    """The other seat has two of a suit, and so would have liked an envido."""
    flor = draw_flor(rng)
    other = until(lambda: draw(rng, 3, flor), _just_two)
    return (other, flor) if holder else (flor, other)


def _just_two(cards: Cards) -> bool:
    return len({card.suit for card in cards}) == 2


def _figures(cards: Cards) -> int:
    return sum(card.is_figure for card in cards)


def _slips(cards: Cards) -> Iterator[tuple[int, Mistake]]:
    """The wrong counts of a flor that common misconceptions give."""
    two = tr("You took the best two, as for envido; a flor counts all three.")
    yield envido_count(cards), Mistake("flor_as_envido", two)
    yield flor_count(cards) - SUIT_BONUS, Mistake("forgot_twenty", tr("You forgot to add the 20."))
    figure = Mistake("figure_value", tr("You gave a figure a value; figures are 0."))
    yield SUIT_BONUS + sum(card.number for card in cards), figure
    yield SUIT_BONUS + sum(min(card.number, 10) for card in cards), figure


def miscounted_flor(cards: Cards, answer: str) -> Mistake:
    other = Mistake("miscount", tr("Your flor does not make {answer}.", answer=answer))
    return match_mistake(answer, _slips(cards), other)


class FlorKind(DealtKind):
    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        return super().generate(rng, replace(rules, flor=True), difficulty)


class FlorCount(FlorKind):
    id, skill, title = "flor_count", "flor_count", tr("Spot a flor and count it")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        figures = by_difficulty(rng, difficulty, (0, 0, 0, None), (0, 1, 1, None), (1, 2, 3, None))
        if figures is not None:
            return Situation((until(lambda: draw_flor(rng), lambda c: _figures(c) == figures),))
        if difficulty == 3 and rng.random() < 0.5:  # three of a kind look special, and are not
            number = rng.choice(DECK).number
            return Situation((shuffled(rng, [c for c in DECK if c.number == number])[:3],))
        return Situation((until(lambda: draw(rng, 3), _just_two),))

    def prompt(self, question: Question) -> Prompt:
        text = joined(WITH_FLOR, tr("If this is a flor, what does it count?"))
        reply = Number(((NO_FLOR, tr("It is not a flor")),))
        return Prompt(text, Scene((Row(None, question.hands[0]),)), reply)

    def solve(self, question: Question) -> tuple[str, ...]:
        cards = question.hands[0]
        return (str(flor_count(cards)) if is_flor(cards) else NO_FLOR,)

    def explain(self, question: Question) -> Message:
        return spot_flor(question.hands[0])

    def diagnose(self, question: Question, answer: str) -> Mistake:
        cards = question.hands[0]
        if not is_flor(cards):
            return Mistake("false_flor", tr("You counted before checking all three suits."))
        if answer == NO_FLOR:
            return Mistake("missed_flor", tr("You missed it: any three of one suit will do."))
        return miscounted_flor(cards, answer)


def _pie_wins(hands: tuple[Cards, ...]) -> bool:
    return flor_count(hands[1]) > flor_count(hands[0])


def _envido_misleads(hands: tuple[Cards, ...]) -> bool:
    """The best two cards point to the other player."""
    lead = envido_count(hands[1]) - envido_count(hands[0])
    return lead != 0 and (lead > 0) != _pie_wins(hands)


class FlorWinner(FlorKind, BetterCount):
    id, skill, title = "flor_winner", "flor_count", tr("Which flor wins")
    asks = tr("Flor against flor, and the bet is accepted. Who wins it?")
    count, working = flor_count, flor_sum

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        case = by_difficulty(rng, difficulty, ("clear",), ("close", "tie"), ("tie", "misleading"))

        def fits(hands: tuple[Cards, ...]) -> bool:
            gap = abs(flor_count(hands[0]) - flor_count(hands[1]))
            if case == "misleading":
                return gap > 0 and _envido_misleads(hands)
            return gap in {"clear": (2, 3, 4, 5), "close": (1,), "tie": (0,)}[case]

        return Situation(until(lambda: two_flors(rng), fits), (Call.QUIERO,), rng.randrange(2))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        mano, pie = question.hands
        if flor_count(mano) != flor_count(pie) and _envido_misleads(question.hands):
            return next(_slips(mano))[1]
        return super().diagnose(question, answer)


KINDS = (FlorCount(), FlorWinner())
