"""The review of a whole past game. A best of three is looked at a game at a time."""

from collections.abc import Iterable

from tutor.match.model.played_hand import PlayedHand
from tutor.review.service.game_history import PastGame
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.component import index_in
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.html import Node, el

BY_GAME = tr("The coach takes each game on its own: where it says “the match”, read “the game”.")


def _by_game(hands: Iterable[PlayedHand]) -> list[list[PlayedHand]]:
    games: list[list[PlayedHand]] = []
    for played in hands:
        if not games or games[-1][-1].hand.table.match_over:
            games.append([])
        games[-1].append(played)
    return games


class GameReviewer(Reviewer):
    """Opened alike from practice, a table or the review page, so that a match has one accuracy."""

    def __init__(self, context: Context, past: PastGame) -> None:
        hands = [*past.hands.values()]
        self._past, self._games, self._shown = past, _by_game(hands) if past.series else [hands], 0
        note = trn(
            "You played hand {hands} again. It is judged here as you first played it.",
            "You played hands {hands} again. They are judged here as you first played them.",
            len(past.replayed),
            hands=[place + 1 for place in past.replayed],
        )
        super().__init__(context, self._games[0], note=note if past.replayed else None)
        self._won, self._score = past.won, past.score
        self._replayed, self._series = past.replayed, past.series
        if past.company:
            self.title = tr("Review of the match")

    @property
    def trail(self) -> list[str]:
        return [str(self._shown), *super().trail[1:]]

    def follow_trail(self, trail: list[str]) -> None:
        index = index_in(trail[0], len(self._games))
        if index is not None and index != self._shown:
            self.game(index)
        super().follow_trail(trail)

    def game(self, index: int) -> Message:
        self._shown, self._judging = index, self._judging_of(self._games[index])
        name = tr("Game {n}", n=index + 1)
        return name if self._judging.left else joined(name, self.summary(), by=". ")

    def _game_button(self, index: int) -> Node:
        last = self._games[index][-1]
        score, side = last.hand.table.score, last.seat % 2
        name, detail = tr("Game {n}", n=index + 1), f"{score[side]}–{score[1 - side]}"
        return button(name, self.game, index, detail=detail, aria_pressed=index == self._shown)

    def _preface(self) -> Node | None:
        if self._past.company is None:
            return super()._preface()
        games = [*map(self._game_button, range(len(self._games)))]
        return el(
            ".stack.preface",
            el("p", el("b", self._past.title), " · ", self._past.company),
            len(games) > 1 and el(".switch", games, role="group", aria_label=tr("Best of three")),
            self._series and el("p.fine", BY_GAME),
            data_key="preface",
        )
