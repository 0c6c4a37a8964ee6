"""How good a count or a hand is, what a quiero must win, and what the coach does with a count."""

from collections import Counter
from collections.abc import Mapping
from numbers import Integral
from typing import NamedTuple

from tutor.coach import count_habits, count_odds
from tutor.coach.count_odds import ALL_COUNTS
from tutor.coach.figures import HANDS_OF_TYPE, hand_chances
from tutor.coach.hand_arrays import Array
from tutor.coach.hand_odds import hand_chance
from tutor.coach.prices import Price, price_of_waiting, to_accept
from tutor.course.widgets import plots
from tutor.course.widgets.envido_habits import (
    COACH_NOTE,
    SINGLES,
    describe_openings,
    habit_chart,
    lies_among,
    threshold,
)
from tutor.course.widgets.explorer import Explorer, one_of, parts_of
from tutor.engine.calls import Call
from tutor.engine.cards import AnyCards, Card, CardRow, Cards, parse_cards, strength
from tutor.engine.counting import envido_cards, envido_count
from tutor.engine.errors import MalformedError, quote
from tutor.engine.rules import Rules, Score
from tutor.questions.model.dealing import any_view, draw
from tutor.text.bets import call_name
from tutor.text.chances import exactly, in_ten
from tutor.text.messages import Message, joined, signed, tr, trn
from tutor.ui.context import Context
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import beside, card, card_row

_YOUR_COUNT = tr("Your count")
_TALLEST = 0.2


class CountsDealt(Explorer[Counter[int]]):
    """How often each count is dealt, beside the learner's own deals."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._seen = Counter[int]()
        self._last: Cards = ()

    @property
    def value(self) -> Counter[int]:
        return Counter(dict(sorted(self._seen.items())))

    def set_value(self, given: object) -> None:
        if not isinstance(given, Mapping) or not all(
            isinstance(n, Integral) and int(n) >= 0 for n in given.values()
        ):
            raise MalformedError(
                f"it takes hands by count, like {{27: 3, 7: 1}}, not {quote(given)}"
            )
        seen = +Counter(
            {one_of(count, ALL_COUNTS, "a count"): int(n) for count, n in given.items()}
        )
        if seen != self._seen:
            self._seen, self._last = seen, ()

    def deal(self, hands: int) -> Message:
        for _ in range(hands):
            self._last = draw(self.context.dice, 3)
            self._seen[envido_count(self._last)] += 1
        return self._tally()

    def _tally(self) -> Message:
        if not self._seen:
            return tr("Deal some hands, and see how your luck compares with the columns.")
        return trn(
            "You have dealt {n} hand. With no pair: {singles}. With 30 or more: {big}.",
            "You have dealt {n} hands. With no pair: {singles}. With 30 or more: {big}.",
            self._seen.total(),
            singles=sum(self._seen[count] for count in SINGLES),
            big=sum(hands for count, hands in self._seen.items() if count >= 30),
        )

    def draw(self) -> Node:
        dealt, last = self._seen.total(), self._last
        columns = plots.by_count(count_habits.dealt_shares(), envido_count(last) if last else None)
        if dealt:
            columns = [c._replace(dot=self._seen[int(c.key)] / dealt or None) for c in columns]
        title, own = tr("How often each count is dealt"), tr("Your own deals")
        chart = plots.plot(
            title, _YOUR_COUNT, columns, bars=tr("In the long run"), dots=own, top=_TALLEST
        )
        hand = card_row(last, envido_cards(last)) if last else el(".cards", [card(None)] * 3)
        deals = [button(tr("Deal {n}", n=hands), self.deal, hands) for hands in (1, 20, 500)]
        return beside(
            chart, el(".felt.sampled", hand), el(".tools", deals), el("p.coach", self._tally())
        )


class SeatedCount(NamedTuple):
    envido: int
    seat: int


class CountOdds(plots.SeatedChart[SeatedCount]):
    """How often a count wins, against any hand and against a caller."""

    _place = ALL_COUNTS.index(26)

    @property
    def value(self) -> SeatedCount:
        return SeatedCount(ALL_COUNTS[self._place], self._seat)

    def set_value(self, given: object) -> None:
        count, seat = parts_of(given, *SeatedCount._fields)
        place = ALL_COUNTS.index(one_of(count, ALL_COUNTS, "envido"))
        self._place, self._seat = place, one_of(seat, (0, 1), "seat")

    def count(self, place: int) -> Message:
        self._place = place
        return self.summary()

    def _shares(self) -> tuple[list[float], list[float]]:
        callers = count_habits.opens(self.context.rules, (0, 0), 1 - self._seat)
        return count_odds.win_shares(self._seat), count_odds.win_shares(self._seat, callers)

    def summary(self) -> Message:
        anyone, caller = (in_ten(shares[self._place]) for shares in self._shares())
        return tr(
            "A count of {count} wins {anyone} against any hand, and {caller} against a caller."
        ).given(count=ALL_COUNTS[self._place], anyone=anyone, caller=caller)

    def draw(self) -> Node:
        place, (anyone, caller) = self._place, self._shares()
        count = ALL_COUNTS[place]
        columns = [
            column._replace(dot=float(share))
            for column, share in zip(plots.by_count(anyone, count), caller, strict=True)
        ]
        title = tr("How often each count wins")
        bars, dots = tr("Against any hand"), tr("Against a rival who has called")
        slider = plots.plot_slider(self.count, _YOUR_COUNT, place, len(ALL_COUNTS) - 1, count)
        chart = plots.plot(title, _YOUR_COUNT, columns, slider, bars=bars, dots=dots)
        heading = el("p", el("b", tr("A count of {count} wins…", count=count)))
        figures = el(
            ".tens", heading, plots.ten(bars, anyone[place]), plots.ten(dots, caller[place])
        )
        note = joined(tr("The caller here is the coach, in the first hand of a match."), COACH_NOTE)
        return beside(chart, figures, self.seat_switch(), el("p.fine", note))


def standings(rules: Rules) -> dict[str, Score]:
    """The learner's score first. Each side lacks 5 or more."""
    high = min(2 * rules.target // 3, rules.target - 5)
    low = high - rules.target // 3
    return {"behind": (low, high), "level": (0, 0), "ahead": (high, low)}


class EnvidoSpot(NamedTuple):
    moment: str
    seat: int
    standing: str


class EnvidoPlan(plots.SeatedChart[EnvidoSpot]):
    """With which counts the coach calls and accepts, by seat and score."""

    _moment, _standing = "open", "level"

    @property
    def value(self) -> EnvidoSpot:
        return EnvidoSpot(self._moment, self._seat, self._standing)

    def set_value(self, given: object) -> None:
        moment, seat, standing = parts_of(given, *EnvidoSpot._fields)
        self._moment, self._seat, self._standing = (
            one_of(moment, ("open", "answer"), "moment"),
            one_of(seat, (0, 1), "seat"),
            one_of(standing, standings(self.context.rules), "standing"),
        )

    def moment(self, moment: str) -> Message:
        self._moment = moment
        return self.summary()

    def standing(self, standing: str) -> Message:
        self._standing = standing
        return self.summary()

    def _spot(self) -> tuple[Rules, Score, int]:
        mine, theirs = standings(self.context.rules)[self._standing]
        return self.context.rules, (theirs, mine) if self._seat else (mine, theirs), self._seat

    def _shares(self) -> Array:
        if self._moment == "open":
            return count_habits.opens(*self._spot())
        return 1 - count_habits.answers(*self._spot())[Call.NO_QUIERO]

    def summary(self) -> Message:
        if self._moment == "open":
            return describe_openings(*self._spot())
        shares = self._shares()
        raises = lies_among(shares - count_habits.answers(*self._spot())[Call.QUIERO])
        lie = tr("It may also raise as a lie, with {counts}.", counts=raises)
        text = tr("It mostly accepts or raises from {count} up.", count=threshold(shares))
        return joined(text, lie if raises else None)

    def draw(self) -> Node:
        rules = self.context.rules
        moments = (("open", tr("Calling")), ("answer", tr("Answering")))
        names = {"behind": tr("Behind"), "level": tr("Level"), "ahead": tr("Ahead")}
        scores = [
            (name, [names[name], el("small.example-score", f"{mine}–{theirs}")])
            for name, (mine, theirs) in standings(rules).items()
        ]
        answering = tr("How often the coach accepts or raises an envido")
        chart = habit_chart(self._shares(), answering if self._moment == "answer" else None)
        return beside(
            chart,
            switch(tr("The decision"), self.moment, moments, self._moment),
            self.seat_switch(),
            switch(tr("The score"), self.standing, scores, self._standing),
            el("p.coach.steady", self.summary()),
            el("p.fine", COACH_NOTE),
        )


class HandOdds(Explorer[CardRow]):
    """How often any three cards take the tricks, face up and with no calls."""

    _cards: Cards = parse_cards("4c 5o 1e")

    @property
    def value(self) -> CardRow:
        return CardRow(self._cards)

    def set_value(self, given: AnyCards) -> None:
        self._cards = parse_cards(given, 3)

    def _next(self, place: int, step: int) -> Card | None:
        levels = range(
            self._cards[place].strength - 1 + step, plots.TOP_LEVEL + 1 if step > 0 else -1, step
        )
        return next(filter(None, (plots.free_card(level, self._cards) for level in levels)), None)

    def _step(self, place: int, step: int) -> Message:
        face = self._next(place, step)
        self._cards = tuple(face or old if i == place else old for i, old in enumerate(self._cards))
        return self._spoken()

    def random(self) -> Message:
        self._cards = tuple(sorted(draw(self.context.dice, 3), key=strength))
        return self._spoken()

    def _spoken(self) -> Message:
        mano, pie = (in_ten(hand_chance(self._cards, seat)) for seat in (0, 1))
        text = tr("It wins {mano} as mano, and {pie} as pie.", mano=mano, pie=pie)
        return joined(self._cards, text, by=". ")

    def _arrow(self, place: int, step: int, sign: str, label: Message) -> Node:
        label, stuck = label.given(card=self._cards[place]), not self._next(place, step)
        return button(sign, self._step, place, step, aria_label=label, disabled=stuck)

    def _stepper(self, place: int) -> Node:
        up = self._arrow(place, 1, "▲", tr("Swap the {card} for a stronger card"))
        down = self._arrow(place, -1, "▼", tr("Swap the {card} for a weaker card"))
        return el("", up, card(self._cards[place]), down)

    def draw(self) -> Node:
        mano, pie = (hand_chance(self._cards, seat) for seat in (0, 1))
        worse = HANDS_OF_TYPE[hand_chances(0) + hand_chances(1) < mano + pie].sum()
        figures = el(
            ".tens",
            plots.ten(tr("As mano, it wins"), mano),
            plots.ten(tr("As pie, it wins"), pie),
            plots.ten(tr("You are dealt a worse hand"), worse / HANDS_OF_TYPE.sum()),
        )
        hand = el(".felt", el(".weighing", [self._stepper(place) for place in range(3)]))
        deal = button(tr("Deal three at random"), self.random)
        return beside(hand, figures, deal, el("p.fine", plots.FACE_UP))


_SCRIPTS = {
    Call.ENVIDO: "envido",
    Call.REAL_ENVIDO: "real_envido",
    Call.TRUCO: "truco",
    Call.RETRUCO: "truco retruco",
    Call.VALE_CUATRO: "truco retruco vale_cuatro",
}
_HANDS = 10


class CallWins(NamedTuple):
    call: Call
    wins: int  # out of ten


class CallPrice(Explorer[CallWins]):
    """Ten quieros against ten no quieros, for each call."""

    _call, _wins = Call.ENVIDO, 3

    @property
    def value(self) -> CallWins:
        return CallWins(self._call, self._wins)

    def set_value(self, given: object) -> None:
        call, wins = parts_of(given, *CallWins._fields)
        self._call, self._wins = (
            one_of(call, _SCRIPTS, "call"),
            one_of(wins, range(_HANDS + 1), "wins"),
        )

    def call(self, call: Call) -> Message:
        self._call = call
        return self._verdict()

    def wins(self, wins: int) -> Message:
        self._wins = wins
        return self._verdict()

    def _price(self) -> Price:
        return price_of_waiting(any_view(_SCRIPTS[self._call]))

    def _totals(self) -> tuple[int, int]:
        """Of always accepting, and of always refusing."""
        price = self._price()
        return self._wins * price.win - (_HANDS - self._wins) * price.lose, -_HANDS * price.refuse

    def _verdict(self) -> Message:
        accept, refuse = self._totals()
        if accept < refuse:
            verdict = tr("No quiero loses less.")
        else:
            verdict = tr("Quiero loses less.") if accept < 0 else tr("Quiero is better.")
        needed = exactly(to_accept(self._price()))
        return joined(verdict, tr("The two come out even if you win {times}.", times=needed))

    def draw(self) -> Node:
        price, wins, (accept, refuse) = self._price(), self._wins, self._totals()
        sums = {
            Call.QUIERO: (accept, f"{wins} × {price.win} − {_HANDS - wins} × {price.lose}"),
            Call.NO_QUIERO: (refuse, f"−{_HANDS} × {price.refuse}"),
        }
        totals = []
        for answer, (total, working) in sums.items():
            best = total == max(accept, refuse)
            name, figure = el("span", "✓ " * best, call_name(answer)), el("b", signed(total))
            totals.append(
                el(".stat.better" if best else ".stat", name, figure, el("small", working))
            )
        names = [(call, call_name(call)) for call in _SCRIPTS]
        calls = switch(tr("The call"), self.call, names, self._call, "by-three")
        label = tr("Suppose that you would win")
        slider = plots.plot_slider(self.wins, label, wins, _HANDS, in_ten(wins / _HANDS))
        choices = el(".stack", calls, el(".tens", plots.ten(label, wins / _HANDS), slider))
        heading = el("p.label", tr("Your points after {n} such calls", n=_HANDS))
        return beside(choices, heading, el(".sums", totals), el("p.coach", self._verdict()))


EXPLORERS = {
    "counts_dealt": CountsDealt,
    "count_odds": CountOdds,
    "hand_odds": HandOdds,
    "call_price": CallPrice,
    "envido_plan": EnvidoPlan,
}
