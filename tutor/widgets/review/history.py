"""The review page: accuracy and its trend, mistakes to learn from, and past games."""

from contextlib import suppress
from datetime import timedelta

from tutor.course.lapses import LAPSES
from tutor.course.reviews import Tally, accuracy
from tutor.course.trends import WINDOW, commonest_lapses, trend
from tutor.school.errors import StoreError
from tutor.school.judged import own_judging, read_reviews
from tutor.school.past import Past, PastGame, read_past
from tutor.school.spots import Spot, learnt_spots, spots_in
from tutor.text.messages import Message, joined, tr, trn
from tutor.widgets.context import Context
from tutor.widgets.html import Node, el
from tutor.widgets.outcomes import TABLE_SIZES
from tutor.widgets.panel import Panel
from tutor.widgets.pieces import button
from tutor.widgets.review import summary
from tutor.widgets.review.graphs import trend_graph
from tutor.widgets.review.matches import MatchReviewer, company_at, result_at
from tutor.widgets.review.part import ShowsPart, ticker
from tutor.widgets.review.retry import LEARN, Retry
from tutor.widgets.review.reviewer import Reviewer

_BACKLOG = 200  # the latest hands, which are judged unasked
_LISTED, _SITTING, _LAPSES = 8, 10, 3
_RECENT = 100  # hands in which to look for habits


def _ago(time: timedelta) -> Message:
    """The kernel does not know the learner's time zone, so it gives no dates."""
    minutes = int(time.total_seconds() // 60)
    if time.days > 0:
        return trn("{n} day ago", "{n} days ago", time.days)
    if minutes >= 60:
        return tr("{n} h ago", n=minutes // 60)
    return tr("{n} min ago", n=minutes) if minutes > 0 else tr("just now")


def _title(game: PastGame) -> Message:
    if game.place:
        return result_at(*game.place)
    if game.set_up:
        return tr("A hand that you set up")
    mine, theirs = game.score
    ending = tr("Won, {score}") if mine > theirs else tr("Lost, {score}")
    return (ending if game.over else tr("Unfinished, {score}")).given(score=f"{mine}–{theirs}")


class History(ShowsPart, Panel):
    activity = "review"

    def __init__(self, context: Context) -> None:
        self.context = context
        self._past: Past | None = None
        self._listed = _LISTED
        self.catch_up()
        super().__init__(context)

    def catch_up(self) -> None:
        learner = self.context.learner
        with suppress(StoreError):
            past, self._learnt = read_past(learner), learnt_spots(learner)
            hands = [hand for game in past.games for hand in game.hands.items()][-_BACKLOG:]
            missing = [played for name, played in reversed(hands) if name not in past.tallies]
            self._past, self._judging = past, own_judging(learner, self.context.coach, missing)

    @property
    def _games(self) -> list[PastGame]:
        return self._past.games if self._past else []

    def _tallies(self, games: list[PastGame]) -> dict[str, Tally]:
        """Oldest first."""
        known = self._past.tallies if self._past else {}
        return {name: known[name] for game in games for name in game.hands if name in known}

    @property
    def _spots(self) -> list[Spot]:
        """The latest first."""
        return spots_in(self._tallies(self._games))[::-1]

    @property
    def step(self) -> str:
        return type(self._part).__name__

    def on_retry(self, _value: str) -> None:
        self.catch_up()

    def on_judge(self, _value: str) -> None:
        assert self._past
        self._judging.advance()
        known = self._past.tallies
        known |= {name: r.tally for name, r in self._judging.found.items() if name not in known}

    def on_open(self, name: str) -> Message:
        alias = self.context.learner.alias
        game = next(game for game in self._games if name in map(alias, game.hands))
        hands, won = list(game.hands.values()), game.score[0] > game.score[1] if game.over else None
        self._part = reviewer = (
            MatchReviewer(self.context, *game.place, hands)
            if game.place
            else Reviewer(self.context, hands, won=won)
        )
        return reviewer.title

    def on_learn(self, _value: str) -> Message:
        spots = ([spot for spot in self._spots if spot not in self._learnt] or self._spots)[
            :_SITTING
        ]
        reviews = read_reviews(self.context.learner, [spot.hand for spot in spots])
        self._part = retry = Retry(self.context, spots, self._judging.found | reviews)
        return retry.prompt

    def on_more(self, _value: str) -> None:
        self._listed += 2 * _LISTED

    def on_review(self, value: str) -> Message | None:
        spoken = super().on_review(value)
        if self._part is None:
            self.catch_up()
        return spoken

    def _accuracy(self) -> Node:
        tallies = list(self._tallies([game for game in self._games if not game.set_up]).values())
        now, before, course = trend(tallies)
        hands = trn("{n} hand", "{n} hands", min(WINDOW, len(tallies)))
        latest = tr("Recent accuracy, over {hands}", hands=hands)
        figures = [summary.stat(summary.percentage(now), latest if tallies else summary.ACCURACY)]
        if before is not None:
            figures.append(summary.stat(summary.percentage(before), tr("In the ones before")))
        meaning = tr(
            "Accuracy says how close your moves came to the best, whoever won. It counts the "
            "first time that you play each deal in practice, and your hands at the tables."
        )
        teams = any(game.seats > 2 for game in self._games)
        soon = el("p", tr("After a few more hands, a graph will show your trend."))
        return el(
            ".box.stack",
            el(".stats", figures, tabindex=-1, data_focus=True, data_reveal=True),
            trend_graph(course) if len(course) > 1 else soon,
            el("p.fine", joined(meaning, summary.TEAM_ESTIMATES if teams else None)),
        )

    def _mistakes(self) -> Node:
        spots = self._spots
        left = sum(spot not in self._learnt for spot in spots)
        habits = commonest_lapses(list(self._tallies(self._games).values())[-_RECENT:])[:_LAPSES]
        rows = [el("li", el("span", LAPSES[kind]), el("b", f"×{n}")) for kind, n in habits]
        standing = tr("Learnt: {part} of {whole}", part=len(spots) - left, whole=len(spots))
        label, style = (LEARN, "primary") if left else (tr("Go over them again"), "")
        none = el("p", tr("No mistakes to learn from so far."))
        return el(
            ".box.stack",
            el("p.eyebrow", tr("Your mistakes")),
            button(label, "learn", "", style, standing) if spots else none,
            el("", el("p.label", tr("What goes wrong most")), el("ol.ranking", rows))
            if rows
            else None,
        )

    def _game_row(self, game: PastGame) -> Node:
        tallies = self._tallies([game])
        size = None if game.set_up else trn("{n} hand", "{n} hands", len(game.hands))
        table = TABLE_SIZES[game.seats] if game.seats > 2 else None
        if game.place:
            table = company_at(*game.place)
        details = joined(table, size, _ago(self.context.learner.clock() - game.at), by=" · ")
        judged = len(tallies) == len(game.hands)
        label = [
            el("b", _title(game)),
            el("b", summary.percentage(accuracy(tallies.values())) if judged else "…"),
            el("small", details),
            summary.lapse_signs(tallies.values()),
        ]
        return button(label, "open", self.context.learner.alias(list(game.hands)[-1]), "entry.tall")

    def _list(self) -> Node:
        rows = [*map(self._game_row, self._games[::-1][: self._listed])]
        more = len(rows) < len(self._games) and button(tr("Show more"), "more", style="quiet")
        return el(".box.stack", el("p.eyebrow", tr("Your games")), el(".entries", rows), more)

    def draw(self) -> Node:
        if self._part:
            return self._part.draw()
        if self._past is None:
            text = tr("Your saved work cannot be reached just now. This will keep trying.")
            return el(".box", el("p.notice", text), el("span", data_act="retry", data_after=2000))
        if not self._games:
            text = tr(
                "Play a hand in practice, and the coach will go over it here: each move judged, "
                "your accuracy, and your mistakes to try again."
            )
            play = el("a.button.primary", tr("Play a hand"), href="/practice")
            return el(".box.stack", el("p.ask", tr("No hands yet")), el("p", text), play)
        bar = summary.progress(tr("The coach is judging your moves…"), self._judging.fraction)
        waiting = el(".box", bar, ticker("judge"), data_key="judging")
        return el(
            ".game.looking",
            el(
                ".stack",
                self._accuracy(),
                waiting if self._judging.left else None,
                self._mistakes(),
            ),
            self._list(),
            data_key="history",
        )
