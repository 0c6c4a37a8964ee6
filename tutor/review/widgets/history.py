"""The review page: accuracy and its trend, mistakes to learn from, and past games."""

from contextlib import suppress
from datetime import timedelta
from itertools import accumulate

from tutor.coach.error_kinds import ERROR_KINDS
from tutor.multiplayer.play.widgets.match_review import MatchReviewer, company_at, result_at
from tutor.review.model.judged_hand import Tally, accuracy
from tutor.review.model.trends import WINDOW, commonest_lapses, trend
from tutor.review.service.game_history import RECENT, Past, PastGame, read_past
from tutor.review.service.retry_queue import Spot, learnt_spots, spots_in
from tutor.review.service.stored_reviews import own_judging, read_reviews
from tutor.review.widgets import summary
from tutor.review.widgets.graphs import trend_graph
from tutor.review.widgets.retry import LEARN, Retry
from tutor.review.widgets.reviewer import Reviewer
from tutor.store.errors import StoreError
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.seats import TABLE_SIZES
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.part import ShowsPart, index_in, ticker
from tutor.ui.pieces import button

_LISTED, _SITTING, _LAPSES = 8, 10, 3
_MOST_LISTED = 1000  # to which a reload goes back
_HABITS = 100  # hands in which to look for them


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
    if game.score is None:
        return tr("A hand that you set up")
    mine, theirs = game.score
    ending = tr("Won, {score}") if game.won else tr("Lost, {score}")
    text = tr("Unfinished, {score}") if game.won is None else ending
    return text.given(score=f"{mine}–{theirs}")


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
            past = read_past(learner, self._listed + 1)  # one more says that there are more
            self._past, self._learnt = past, learnt_spots(learner, list(past.tallies))
            hands = [hand for game in self._recent for hand in game.hands.items()]
            missing = [played for name, played in reversed(hands) if name not in past.tallies]
            self._judging = own_judging(learner, self.context.coach, missing)

    @property
    def _games(self) -> list[PastGame]:
        return self._past.games if self._past else []

    @property
    def _recent(self) -> list[PastGame]:
        """Those behind the figures, however many are listed. They are judged unasked."""
        later = accumulate((len(game.hands) for game in reversed(self._games)), initial=0)
        return self._games[-sum(hands < RECENT for hands in later) :]

    def _tallies(self, games: list[PastGame]) -> dict[str, Tally]:
        """Oldest first."""
        known = self._past.tallies if self._past else {}
        return {name: known[name] for game in games for name in game.hands if name in known}

    @property
    def _spots(self) -> list[Spot]:
        """The latest first."""
        return spots_in(self._tallies(self._recent))[::-1]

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

    def _game_called(self, alias: str) -> PastGame | None:
        named = self.context.learner.alias
        return next((game for game in self._games if alias in map(named, game.hands)), None)

    def on_open(self, alias: str) -> Message:
        game = self._game_called(alias)
        assert game is not None
        if game.place:
            reviewer: Reviewer = MatchReviewer(self.context, *game.place, [*game.hands.values()])
        else:
            reviewer = Reviewer.of(self.context, game)
        self.open_part(f"open:{self._listed}:{alias}", reviewer)
        return reviewer.title

    def _sit(self, places: list[int]) -> Retry:
        spots = [self._spots[place] for place in places]
        reviews = read_reviews(self.context.learner, [spot.hand for spot in spots])
        retry = Retry(self.context, spots, self._judging.found | reviews)
        self.open_part(":".join(["learn", *map(str, places)]), retry)
        return retry

    def on_learn(self, _value: str) -> Message:
        left = [place for place, spot in enumerate(self._spots) if spot not in self._learnt]
        return self._sit((left or [*range(len(self._spots))])[:_SITTING]).prompt

    def reopen(self, opener: str) -> None:
        match opener.split(":"):
            case ["open", listed, alias]:
                if (wanted := index_in(listed, _MOST_LISTED) or 0) > self._listed:
                    self._listed = wanted
                    self.catch_up()
                if self._game_called(alias):
                    self.on_open(alias)
            case ["learn", *places]:
                found = (index_in(place, len(self._spots)) for place in places[:_SITTING])
                if sitting := [place for place in found if place is not None]:
                    self._sit(sitting)

    def on_more(self, _value: str) -> None:
        self._listed += 2 * _LISTED
        self.catch_up()

    def close_part(self) -> None:
        super().close_part()
        self.catch_up()

    def _accuracy(self) -> Node:
        tallies = list(self._tallies([game for game in self._recent if not game.set_up]).values())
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
        teams = any(game.seats > 2 for game in self._recent)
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
        habits = commonest_lapses(list(self._tallies(self._recent).values())[-_HABITS:])[:_LAPSES]
        rows = [el("li", el("span", ERROR_KINDS[kind]), el("b", f"×{n}")) for kind, n in habits]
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
        size: object = trn("{n} hand", "{n} hands", len(game.hands))
        if game.set_up:  # by its cards, to tell it from the others
            (played,) = game.hands.values()
            size = played.hand.dealt[played.seat]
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
