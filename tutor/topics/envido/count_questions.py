"""Questions on counting envido and saying the count."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import ClassVar

from tutor.engine.calls import Call
from tutor.engine.cards import Cards
from tutor.engine.counting import SUIT_BONUS, envido_cards, envido_count, is_flor
from tutor.engine.events import Said
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.questions.model.count_announcing import SON_BUENAS
from tutor.questions.model.dealing import by_difficulty, draw, until
from tutor.questions.model.question import (
    DealtKind,
    Grade,
    Mistake,
    Prompt,
    Question,
    Row,
    Scene,
    Situation,
    match_mistake,
)
from tutor.questions.model.replies import YOU_OR_RIVAL, Number
from tutor.text.cards import FIGURES, count_sum, explain_count, explain_flor
from tutor.text.messages import Message, capital, joined, tr

SAY_COUNT = Number(((SON_BUENAS, capital(tr("son buenas"))),))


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


def _slips(cards: Cards) -> Iterator[tuple[int, Mistake]]:
    """The wrong counts that common misconceptions give, likeliest first."""
    used, count = envido_cards(cards), envido_count(cards)
    paired = len(used) == 2
    groups = [g for g in combinations(cards, len(used)) if g[0].suit is g[-1].suit]
    bonus = SUIT_BONUS if paired else 0
    for group in groups:
        figures = [card for card in group if card.is_figure]
        if figures:
            figure = FIGURES[figures[0].number]
            slip = tr("You counted the {figure} as {value}; figures are 0.", figure=figure)
            if figure == FIGURES[10]:  # the only feminine one
                slip = tr("You counted the sota as {value}; figures are 0.")
            as_printed = bonus + sum(card.number for card in group)
            yield as_printed, Mistake("figure_value", slip.given(value=figures[0].number))
            as_ten = bonus + sum(min(card.number, 10) for card in group)
            yield as_ten, Mistake("figure_value", slip.given(value=10))
    total = sum(card.pips for card in cards)
    if paired:
        yield count - bonus, Mistake("forgot_twenty", tr("You forgot the 20 for two of a suit."))
        yield bonus + total, Mistake("added_three", tr("You added all three cards; two at most."))
        for pair in combinations(cards, 2):
            text = tr("You paired the {a} with the {b}; take the best two of one suit.")
            value = bonus + pair[0].pips + pair[1].pips
            yield value, Mistake("wrong_pair", text.given(a=pair[0], b=pair[1]))
        text = tr("You took the highest card alone, but two of a suit always count more.")
        yield max(card.pips for card in cards), Mistake("missed_pair", text)
    else:
        sums = [total, *(a.pips + b.pips for a, b in combinations(cards, 2))]
        text = tr("You added 20, but that takes two cards of one suit.")
        for value in (count, *sums):
            yield SUIT_BONUS + value, Mistake("twenty_without_pair", text)
        for card in cards:
            text = tr("You took the {card}, but another card counts more for envido.", card=card)
            yield card.pips, Mistake("wrong_single", text)
        for value in sums:
            yield value, Mistake("added_suits", tr("You added cards of different suits."))


def miscount(cards: Cards, answer: str) -> Mistake:
    if int(answer) in range(8) or int(answer) in range(SUIT_BONUS, 34):
        text = tr("These cards do not make {answer}. Look at the suits first, then add.")
    else:
        text = tr("No hand counts {answer}: envido runs from 0 to 7, or from 20 to 33.")
    return match_mistake(answer, _slips(cards), Mistake("miscount", text.given(answer=answer)))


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


def grade_announcement(view: View, text: str) -> Grade:
    """Check what the learner says after a quiero against what the engine had this seat say."""
    answer, log = SAY_COUNT.parse(text), view.table.log
    said = [event for event in log if isinstance(event, Said)]
    mine = next(event for event in said if event.seat == view.seat)
    right = SON_BUENAS if mine.count is None else str(mine.count)
    before = [event for event in said[: said.index(mine)] if event.count is not None]
    flor, heard = view.table.bets.flor, before[-1].count if before else None
    if not before:
        rule = tr("Mano speaks first, and always says the count.")
        if view.seat:
            rule = tr("The flor nearest mano speaks first, and always says the count.")
    elif mine.count is not None:
        rule = tr("That beats {heard}, so you say it.", heard=heard)
    elif view.count == heard and view.partners:
        tied = tr(
            "That only ties {heard}, and a tie goes to the player nearest mano: “son buenas”."
        )
        rule = tied.given(heard=heard)
    elif view.count == heard:
        rule = tr("That only ties {heard}, and a tie goes to mano: “son buenas”.", heard=heard)
    else:
        rule = tr("That does not beat {heard}, so you say “son buenas”.", heard=heard)
    reason = joined((explain_flor if flor else explain_count)(view.dealt), rule)

    mistake = None
    if answer == right:
        pass
    elif answer == SON_BUENAS:
        mistake = Mistake("conceded", tr("“Son buenas” gives up a count that had not lost."))
    elif answer == str(view.count):
        slip = tr("Right count, but saying a losing one only tells your rival what you hold.")
        mistake = Mistake("said_losing_count", slip)
    elif flor:
        mistake = Mistake("miscount", tr("Your flor does not make {answer}.", answer=answer))
    else:
        mistake = miscount(view.dealt, answer)
    return Grade(answer, (right,), reason, mistake)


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
