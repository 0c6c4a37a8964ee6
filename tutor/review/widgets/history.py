"""The review page: accuracy and its trend, mistakes to learn from, and past games."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from itertools import accumulate

from tutor.coach.error_kinds import ERROR_KINDS
from tutor.learners.learner import Learner
from tutor.review.model.judged_hand import Scorecard, accuracy
from tutor.review.model.trends import WINDOW, commonest_errors, trend
from tutor.review.service.game_history import RECENT, PastGame, read_game_history
from tutor.review.service.retry_queue import RetryItem, learnt_mistakes, mistakes_in
from tutor.review.service.stored_reviews import Judging, read_reviews
from tutor.review.widgets import summary
from tutor.review.widgets.retry import LEARN, Retry
from tutor.review.widgets.reviewer import GameReviewer
from tutor.store.errors import StoreError
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.seats import TABLE_SIZES
from tutor.ui.component import Component, index_in
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.html import Node, el

_LISTED = 8  # games, before "Show more"
_SITTING = 10  # mistakes to try again in one go
_COMMONEST = 3  # kinds of error
_MOST_LISTED = 1000  # to which a reload goes back
_HABITS = 100  # hands in which to look for the commonest errors


def _ago(time: timedelta) -> Message:
    """How long ago, since the kernel does not know the learner's time zone."""
    minutes = int(time.total_seconds() // 60)
    if time.days > 0:
        return trn("{n} day ago", "{n} days ago", time.days)
    if minutes >= 60:
        return tr("{n} h ago", n=minutes // 60)
    return tr("{n} min ago", n=minutes) if minutes > 0 else tr("just now")


def _stat(figure: int | None, label: Message) -> Node:
    return el("p.stat", el("b", summary.percentage(figure)), el("small", label))


class History(Component):
    """The review page. `at_tables` reads a learner's matches against people, latest first."""

    activity = "review"

    def __init__(
        self, context: Context, at_tables: Callable[[Learner], Iterable[PastGame]]
    ) -> None:
        super().__init__(context)
        self._at_tables = at_tables
        self._read = False  # until the store has answered
        self._games: list[PastGame] = []
        self._known: dict[str, Scorecard] = {}
        self._listed = _LISTED
        self.catch_up()

    def catch_up(self) -> None:
        learner = self.context.learner
        with suppress(StoreError):
            # One game more than is listed says that there are more.
            games, known = read_game_history(learner, self._at_tables(learner), self._listed + 1)
            self._learnt = learnt_mistakes(learner, list(known))
            self._read, self._games, self._known = True, games, known
            hands = [hand for game in self._recent for hand in game.hands.items()]
            missing = {name: played for name, played in reversed(hands) if name not in known}
            self._judging = Judging(learner, self.context.coach, missing)

    @property
    def _recent(self) -> list[PastGame]:
        """The games behind the figures, however many are listed. They are judged unasked."""
        later = accumulate((len(game.hands) for game in reversed(self._games)), initial=0)
        return self._games[-sum(hands < RECENT for hands in later) :]

    def _scorecards(self, games: list[PastGame]) -> dict[str, Scorecard]:
        """Oldest first."""
        known = self._known
        return {name: known[name] for game in games for name in game.hands if name in known}

    @property
    def _items(self) -> list[RetryItem]:
        """The latest first."""
        return mistakes_in(self._scorecards(self._recent))[::-1]

    def judge(self) -> None:
        self._judging.advance()
        known = self._known
        known |= {name: r.scorecard for name, r in self._judging.found.items() if name not in known}

    def _game_called(self, alias: str) -> PastGame | None:
        named = self.context.learner.alias
        return next((game for game in self._games if alias in map(named, game.hands)), None)

    def open(self, alias: str) -> Message:
        game = self._game_called(alias)
        assert game is not None
        reviewer = GameReviewer(self.context, game)
        self.open_child(reviewer, f"open:{self._listed}:{alias}")
        return reviewer.title

    def _sit(self, places: list[int]) -> Retry:
        items = [self._items[place] for place in places]
        reviews = read_reviews(self.context.learner, [item.hand for item in items])
        retry = Retry(self.context, items, self._judging.found | reviews, keep=True)
        self.open_child(retry, ":".join(["learn", *map(str, places)]))
        return retry

    def learn(self) -> Message:
        left = [place for place, item in enumerate(self._items) if item not in self._learnt]
        return self._sit((left or [*range(len(self._items))])[:_SITTING]).prompt

    def reopen(self, opener: str) -> None:
        match opener.split(":"):
            case ["open", listed, alias]:
                if (wanted := index_in(listed, _MOST_LISTED) or 0) > self._listed:
                    self._listed = wanted
                    self.catch_up()
                if self._game_called(alias):
                    self.open(alias)
            case ["learn", *places]:
                found = (index_in(place, len(self._items)) for place in places[:_SITTING])
                if sitting := [place for place in found if place is not None]:
                    self._sit(sitting)

    def more(self) -> None:
        self._listed += 2 * _LISTED
        self.catch_up()

    def close_child(self) -> None:
        super().close_child()
        self.catch_up()

    def _accuracy(self) -> Node:
        played = [game for game in self._recent if not game.set_up]
        scorecards = list(self._scorecards(played).values())
        now, before, course = trend(scorecards)
        hands = trn("{n} hand", "{n} hands", min(WINDOW, len(scorecards)))
        latest = tr("Recent accuracy, over {hands}", hands=hands)
        figures = [_stat(now, latest if scorecards else summary.ACCURACY)]
        if before is not None:
            figures.append(_stat(before, tr("In the ones before")))
        meaning = tr(
            "Accuracy says how close your moves came to the best, whoever won. It counts the "
            "first time that you play each deal in practice, and your hands at the tables."
        )
        teams = any(game.seats > 2 for game in self._recent)
        soon = el("p", tr("After a few more hands, a graph will show your trend."))
        return el(
            ".box.stack",
            el(".stats", figures, tabindex=-1, data_focus=True, data_reveal=True),
            summary.trend_graph(course) if len(course) > 1 else soon,
            el("p.fine", joined(meaning, summary.TEAM_ESTIMATES if teams else None)),
        )

    def _mistakes(self) -> Node:
        items = self._items
        left = sum(item not in self._learnt for item in items)
        latest = list(self._scorecards(self._recent).values())[-_HABITS:]
        habits = commonest_errors(latest)[:_COMMONEST]
        rows = [el("li", el("span", ERROR_KINDS[kind]), el("b", f"×{n}")) for kind, n in habits]
        standing = tr("Learnt: {part} of {whole}", part=len(items) - left, whole=len(items))
        label, style = (LEARN, "primary") if left else (tr("Go over them again"), "")
        none = el("p", tr("No mistakes to learn from so far."))
        return el(
            ".box.stack",
            el("p.eyebrow", tr("Your mistakes")),
            button(label, self.learn, style=style, detail=standing) if items else none,
            rows and el("", el("p.label", tr("What goes wrong most")), el("ol.ranking", rows)),
        )

    def _game_row(self, game: PastGame) -> Node:
        scorecards = self._scorecards([game])
        size: object = trn("{n} hand", "{n} hands", len(game.hands))
        if game.set_up:  # by its cards, to tell it from the others
            (played,) = game.hands.values()
            size = played.hand.dealt[played.seat]
        table = game.company or (TABLE_SIZES[game.seats] if game.seats > 2 else None)
        details = joined(table, size, _ago(self.context.learner.clock() - game.at), by=" · ")
        judged = len(scorecards) == len(game.hands)
        label = [
            el("b", game.title),
            el("b", summary.percentage(accuracy(scorecards.values())) if judged else "…"),
            el("small", details),
            summary.error_signs(scorecards.values()),
        ]
        alias = self.context.learner.alias(list(game.hands)[-1])
        return button(label, self.open, alias, style="entry.tall")

    def _list(self) -> Node:
        rows = [*map(self._game_row, self._games[::-1][: self._listed])]
        more = len(rows) < len(self._games) and button(tr("Show more"), self.more, style="quiet")
        return el(".box.stack", el("p.eyebrow", tr("Your games")), el(".entries", rows), more)

    def draw(self) -> Node:
        if not self._read:
            return self.unreachable()
        if not self._games:
            text = tr(
                "Play a hand in practice, and the coach will go over it here: each move judged, "
                "your accuracy, and your mistakes to try again."
            )
            play = el("a.button.primary", tr("Play a hand"), href="/practice")
            return el(".box.stack", el("p.ask", tr("No hands yet")), el("p", text), play)
        judging = self._judging
        bar = summary.judging_bar(judging.fraction, self.judge) if judging.left else None
        figures = el(".stack", self._accuracy(), bar, self._mistakes())
        return el(".game.looking", figures, self._list(), data_key="history")
