"""Questions on counting envido and saying the count."""

from collections.abc import Callable
from random import Random
from typing import ClassVar

from tutor.art.scene import Row, Scene
from tutor.engine.calls import Call
from tutor.engine.cards import Cards
from tutor.engine.counting import SUIT_BONUS, envido_cards, envido_count, is_flor
from tutor.engine.rules import Rules
from tutor.questions.model.count_announcing import (
    SAY_COUNT,
    SON_BUENAS,
    grade_announcement,
    miscount,
)
from tutor.questions.model.dealing import by_difficulty, draw, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import YOU_OR_RIVAL, Number
from tutor.text.cards import count_sum, explain_count
from tutor.text.messages import Message, joined, tr


def _figures(cards: Cards) -> int:
    return sum(card.is_figure for card in cards)


def _pair(cards: Cards) -> Cards:
    used = envido_cards(cards)
    return used if len(used) == 2 and not is_flor(cards) else ()


_SHAPES: dict[str, Callable[[Cards], object]] = {
    "pair": lambda cards: _pair(cards) and not _figures(_pair(cards)),
    "one figure": lambda cards: _figures(_pair(cards)) == 1,
    "two figures": lambda cards: _figures(_pair(cards)) == 2 and _figures(cards) == 2,
    "decoy": lambda cards: _pair(cards) and max(cards, key=lambda c: c.pips) not in _pair(cards),
    "no pair": lambda cards: envido_count(cards) < SUIT_BONUS and _figures(cards) == 1,
    "nothing": lambda cards: envido_count(cards) == 0,
    "three": is_flor,
}


def counted_row(label: Message | None, cards: Cards) -> Row:
    return Row(label, cards, envido_cards(cards))


class Count(DealtKind):
    id, skill, title = "count", "counting", tr("Count your envido")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        hard = ["two figures", "no pair", "nothing", *([] if rules.flor else ["three"] * 2)]
        tiers = ["pair", "one figure"], ["one figure", "decoy", "no pair"], hard
        shape = _SHAPES[by_difficulty(rng, difficulty, *tiers)]
        return Situation((until(lambda: draw(rng, 3), shape),))

    def prompt(self, question: Question) -> Prompt:
        scene = Scene((Row(None, question.hands[0]),))
        return Prompt(tr("What do these cards count for envido?"), scene, Number())

    def reveal(self, question: Question) -> Scene:
        return Scene((counted_row(None, question.hands[0]),))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(envido_count(question.hands[0])),)

    def explain(self, question: Question) -> Message:
        return explain_count(question.hands[0])

    def diagnose(self, question: Question, answer: str) -> Mistake:
        return miscount(question.hands[0], answer)


def _close_counts(rng: Random, difficulty: int, seat: int) -> Situation:
    """An accepted envido in which the counts tie or nearly do."""
    gaps = by_difficulty(rng, difficulty, [(1, 2, 3), (0,)], [(0,), (1,)], [(0,), (0,), (1, 13)])
    mano = until(lambda: draw(rng, 3), _SHAPES[rng.choice(["one figure", "decoy"])])
    pie = until(
        lambda: draw(rng, 3, without=mano),
        lambda cards: not is_flor(cards) and abs(envido_count(cards) - envido_count(mano)) in gaps,
    )
    return Situation((mano, pie), (Call.ENVIDO, Call.QUIERO), seat)


class BetterCount(DealtKind):
    """Who wins an accepted bet on the counts, with both hands in sight."""

    asks: ClassVar[Message]
    count: ClassVar[Callable[[Cards], int]]
    working: ClassVar[Callable[[Cards], Message]]

    def _rows(self, question: Question, row: Callable[[Message, Cards], Row]) -> Scene:
        seat, roles = question.seat, (tr("mano"), tr("pie"))
        theirs = row(tr("Your rival ({role})", role=roles[1 - seat]), question.hands[1 - seat])
        return Scene((theirs, row(tr("You ({role})", role=roles[seat]), question.hands[seat])))

    def prompt(self, question: Question) -> Prompt:
        return Prompt(self.asks, self._rows(question, Row), YOU_OR_RIVAL)

    def solve(self, question: Question) -> tuple[str, ...]:
        return ("you" if question.hand().points[question.seat] else "rival",)

    def explain(self, question: Question) -> Message:
        mine, theirs = question.hands[question.seat], question.hands[1 - question.seat]
        count, working = type(self).count, type(self).working
        tie = count(mine) == count(theirs)
        return joined(
            tr("You have {count}.", count=working(mine)),
            tr("Your rival has {count}.", count=working(theirs)),
            tr("The counts are equal, and a tie goes to mano.") if tie else None,
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        low, high = sorted(map(type(self).count, question.hands))
        if low == high:
            return Mistake("tie_to_pie", tr("You gave it to pie, who needs more than mano to win."))
        text = tr("You chose {low} over {high}; only the count matters here.", low=low, high=high)
        return Mistake("lower_count", text)


class EnvidoWinner(BetterCount):
    id, skill, title = "envido_winner", "envido_ties", tr("Who wins the envido")
    asks = tr("Who wins this envido?")
    count, working = envido_count, count_sum

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        return _close_counts(rng, difficulty, rng.randrange(2))

    def reveal(self, question: Question) -> Scene:
        return self._rows(question, counted_row)


class Announcement(DealtKind):
    """The learner says their count, or "son buenas", and is graded as at the table."""

    def solve(self, question: Question) -> tuple[str, ...]:
        return grade_announcement(question.view(), SON_BUENAS).right_answers

    def explain(self, question: Question) -> Message:
        return grade_announcement(question.view(), SON_BUENAS).reason

    def diagnose(self, question: Question, answer: str) -> Mistake:
        mistake = grade_announcement(question.view(), answer).mistake
        assert mistake is not None
        return mistake


class SayCount(Announcement):
    id, skill, title = "say_count", "envido_ties", tr("What to say")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        return _close_counts(rng, rng.randint(1, difficulty), seat=1)

    def prompt(self, question: Question) -> Prompt:
        text = tr(
            "You accepted an envido. Your rival, who is mano, says “{count}”. What do you say?",
            count=envido_count(question.hands[0]),
        )
        return Prompt(text, Scene((Row(tr("Your cards"), question.hands[1]),)), SAY_COUNT)

    def reveal(self, question: Question) -> Scene:
        return Scene((counted_row(tr("Your cards"), question.hands[1]),))


KINDS = (Count(), EnvidoWinner(), SayCount())
