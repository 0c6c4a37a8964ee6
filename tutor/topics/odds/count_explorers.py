"""Envido counts: how often each is dealt and wins, and what the coach does with it."""

from collections import Counter

import numpy as np

from tutor.coach import count_odds
from tutor.coach.arrays import Array
from tutor.coach.count_odds import ALL_COUNTS, NO_PAIR
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, Cards
from tutor.engine.counting import envido_cards, envido_count
from tutor.engine.rules import Rules, Score
from tutor.text.chances import in_ten
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui import plots
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, card, card_row, switch

YOUR_COUNT = tr("Your count")
SINGLES = [count for count, single in zip(ALL_COUNTS, NO_PAIR, strict=True) if single]
_TALLEST = 0.2
_OFTEN, _MOSTLY = 0.25, 0.6
_GOOD_COUNT = 26
_MODEL = tr(
    "The coach weighs its cards too, so these are averages, without flor and against a good "
    "rival. A hint allows for a casual one, and may call with less."
)


class CountsDealt(Panel):
    def __init__(self, context: Context) -> None:
        self._seen = Counter[int]()
        self._last: Cards = ()
        super().__init__(context)

    def on_deal(self, hands: str) -> Message:
        for _ in range(int(hands)):
            self._last = tuple(self.context.dice.sample(DECK, 3))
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
        columns = plots.by_count(count_odds.dealt_shares(), envido_count(last) if last else None)
        if dealt:
            columns = [c._replace(dot=self._seen[int(c.key)] / dealt or None) for c in columns]
        chart = plots.plot(
            tr("How often each count is dealt"),
            YOUR_COUNT,
            columns,
            bars=tr("In the long run"),
            dots=tr("Your own deals"),
            top=_TALLEST,
        )
        hand = card_row(last, envido_cards(last)) if last else el(".cards", [card(None)] * 3)
        deals = [button(tr("Deal {n}", n=hands), "deal", str(hands)) for hands in (1, 20, 500)]
        side = el(
            ".stack", el(".felt.sampled", hand), el(".tools", deals), el("p.coach", self._tally())
        )
        return el(".box", el(".game", chart, side))


class SeatedPanel(Panel):
    _seat = 1

    def on_seat(self, seat: str) -> Message:
        self._seat = int(seat)
        return self.summary()

    def summary(self) -> Message:
        raise NotImplementedError


class CountOdds(SeatedPanel):
    _place = ALL_COUNTS.index(26)

    def on_count(self, value: str) -> Message:
        self._place = plots.slid(value, len(ALL_COUNTS) - 1, self._place)
        return self.summary()

    def _shares(self) -> tuple[Array, Array]:
        callers = count_odds.opens(self.context.rules, (0, 0), 1 - self._seat)
        return count_odds.win_shares(self._seat), count_odds.win_shares(self._seat, callers)

    def summary(self) -> Message:
        anyone, caller = (in_ten(shares[self._place]) for shares in self._shares())
        return tr(
            "A count of {count} wins {anyone} against any hand, and {caller} against a caller.",
            count=ALL_COUNTS[self._place],
            anyone=anyone,
            caller=caller,
        )

    def draw(self) -> Node:
        place, (anyone, caller) = self._place, self._shares()
        count = ALL_COUNTS[place]
        columns = [
            column._replace(dot=float(share))
            for column, share in zip(plots.by_count(anyone, count), caller, strict=True)
        ]
        chart = plots.plot(
            tr("How often each count wins"),
            YOUR_COUNT,
            columns,
            plots.slider("count", YOUR_COUNT, place, len(ALL_COUNTS) - 1, count),
            bars=tr("Against any hand"),
            dots=tr("Against a rival who has called"),
        )
        figures = el(
            ".tens",
            el("p", el("b", tr("A count of {count} wins…", count=count))),
            plots.ten(tr("Against any hand"), anyone[place]),
            plots.ten(tr("Against a rival who has called"), caller[place]),
        )
        note = joined(tr("The caller here is the coach, in the first hand of a match."), _MODEL)
        side = el(".stack", figures, plots.seat_switch(self._seat), el("p.fine", note))
        return el(".box", el(".game", chart, side))


def threshold(shares: Array) -> int:
    """The count from which it is done more often than not: the lowest such pair."""
    return next(
        c for c, share in zip(ALL_COUNTS, shares, strict=True) if c > SINGLES[-1] and share > 0.5
    )


def _lies(shares: Array) -> list[int]:
    return [count for count, share in zip(SINGLES, shares, strict=False) if share >= _OFTEN]


def _who_calls(shares: Array) -> Message:
    if shares.min() > 0.5:
        return tr("It calls with any count at all.")
    if shares[ALL_COUNTS.index(_GOOD_COUNT) :].mean() < _MOSTLY:
        honest = tr("Even with a good count, it often keeps quiet.")
    else:
        honest = tr("It starts calling at about {count}.", count=threshold(shares))
    lies = _lies(shares)
    return joined(honest, tr("It also lies, with {counts}.", counts=lies) if lies else None)


def standings(rules: Rules) -> dict[str, Score]:
    """The learner's score first. Each side lacks 5 or more."""
    high = min(2 * rules.target // 3, rules.target - 5)
    low = high - rules.target // 3
    return {"behind": (low, high), "level": (0, 0), "ahead": (high, low)}


class EnvidoPlan(SeatedPanel):
    _moment, _standing = "open", "level"

    def on_moment(self, moment: str) -> Message:
        self._moment = moment
        return self.summary()

    def on_standing(self, standing: str) -> Message:
        self._standing = standing
        return self.summary()

    def _spot(self) -> tuple[Rules, Score, int]:
        mine, theirs = standings(self.context.rules)[self._standing]
        return self.context.rules, (theirs, mine) if self._seat else (mine, theirs), self._seat

    def _shares(self) -> Array:
        if self._moment == "open":
            return count_odds.opens(*self._spot())
        return 1 - count_odds.answers(*self._spot())[Call.NO_QUIERO]

    def summary(self) -> Message:
        shares = self._shares()
        if self._moment == "answer":
            raises = _lies(shares - count_odds.answers(*self._spot())[Call.QUIERO])
            lie = tr("It may also raise as a lie, with {counts}.", counts=raises)
            text = tr("It mostly accepts or raises from {count} up.", count=threshold(shares))
            return joined(text, lie if raises else None)
        faltas = count_odds.openings(*self._spot())[Call.FALTA_ENVIDO]
        gambles = np.dot(2 * faltas - shares, count_odds.dealt_shares()) > 0
        falta = tr("Its usual call here is the falta.") if gambles else None
        return joined(_who_calls(shares), falta)

    def _chart(self) -> Node:
        opening = self._moment == "open"
        return plots.plot(
            tr("How often the coach opens the envido")
            if opening
            else tr("How often the coach accepts or raises an envido"),
            tr("Its count"),
            plots.by_count(self._shares(), lies=SINGLES),
            stripes=tr("No pair"),
        )

    def draw(self) -> Node:
        rules = self.context.rules
        moments = (("open", tr("Calling")), ("answer", tr("Answering")))
        names = {"behind": tr("Behind"), "level": tr("Level"), "ahead": tr("Ahead")}
        scores = [
            (name, [names[name], el("small.scoreline", f"{mine}–{theirs}")])
            for name, (mine, theirs) in standings(rules).items()
        ]
        side = el(
            ".stack",
            switch(tr("The decision"), "moment", moments, self._moment),
            plots.seat_switch(self._seat),
            switch(tr("The score"), "standing", scores, self._standing),
            el("p.coach.steady", self.summary()),
            el("p.fine", _MODEL),
        )
        return el(".box", el(".game", self._chart(), side))


class EnvidoLies(EnvidoPlan):
    def draw(self) -> Node:
        shares = self._shares()
        figures = el(
            ".tens",
            plots.ten(tr("Its call is a lie"), count_odds.share_of_lies(shares)),
            plots.ten(tr("With a lone 7, it lies"), shares[ALL_COUNTS.index(7)]),
            plots.ten(tr("With a count of 0, it lies"), shares[ALL_COUNTS.index(0)]),
        )
        side = el(".stack", figures, plots.seat_switch(self._seat), el("p.fine", _MODEL))
        return el(".box", el(".game", self._chart(), side))


EXPLORERS = {
    "counts_dealt": CountsDealt,
    "count_odds": CountOdds,
    "envido_plan": EnvidoPlan,
    "envido_lies": EnvidoLies,
}
