"""One player's review of a match at a table. A best of three is looked at a game at a time."""

from collections.abc import Sequence

from tutor.match.model.played_hand import PlayedHand
from tutor.multiplayer.tables.model.table import SharedTable, TableStatus
from tutor.multiplayer.tables.widgets import chair_name
from tutor.review.service.stored_reviews import own_judging
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, joined, tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.part import index_in
from tutor.ui.pieces import button

BY_GAME = tr("The coach takes each game on its own: where it says “the match”, read “the game”.")


def _score(by_side: Sequence[int], side: int) -> str:
    return f"{by_side[side]}–{by_side[1 - side]}"


def result_at(table: SharedTable, chair: int) -> Message:
    standing, side = table.standing, chair % 2
    if table.status is TableStatus.CALLED_OFF:
        return tr("Unfinished, {score}", score=_score(standing.score, side))
    won = standing.winner == side
    if standing.leaver is not None:
        return tr("Won by forfeit") if won else tr("Lost by forfeit")
    if table.options.games > 1:
        text = tr("Won, {score} in games") if won else tr("Lost, {score} in games")
        return text.given(score=_score(standing.won, side))
    text = tr("Won, {score}") if won else tr("Lost, {score}")
    return text.given(score=_score(standing.score, side))


def company_at(table: SharedTable, chair: int) -> Message:
    seats = table.options.seats
    rivals = tuple(chair_name(table, number) for number in range(1 - chair % 2, seats, 2))
    if seats == 2:
        return tr("Against {rivals}", rivals=rivals)
    partner = tuple(chair_name(table, (chair + step) % seats) for step in range(2, seats, 2))
    return tr("With {partner}, against {rivals}", partner=partner, rivals=rivals)


def _by_game(hands: Sequence[PlayedHand]) -> list[list[PlayedHand]]:
    games: list[list[PlayedHand]] = []
    for played in hands:
        if not games or games[-1][-1].hand.table.match_over:
            games.append([])
        games[-1].append(played)
    return games


class MatchReviewer(Reviewer):
    def __init__(
        self, context: Context, table: SharedTable, chair: int, hands: Sequence[PlayedHand]
    ) -> None:
        """A forfeit is neither luck nor skill, so the graph stops where the play did."""
        self._table, self._chair = table, chair
        self._games, self._game = _by_game(hands), 0
        super().__init__(context, self._games[0])
        self._series = table.options.games > 1
        self.title = tr("Review of the match")

    @property
    def trail(self) -> list[str]:
        return [str(self._game), *super().trail[1:]]

    def follow_trail(self, trail: list[str]) -> None:
        if index_in(trail[0], len(self._games)) not in (None, self._game):
            self.on_game(trail[0])
        super().follow_trail(trail)

    def on_game(self, index: str) -> Message:
        self._game = int(index)
        hands = self._games[self._game]
        self._judging = own_judging(self.context.learner, self.context.coach, hands, self._keep)
        name = tr("Game {n}", n=self._game + 1)
        return name if self._judging.left else joined(name, self.on_summary(""), by=". ")

    def _game_button(self, index: int) -> Node:
        last = self._games[index][-1]
        score = _score(last.hand.table.score, last.seat % 2)
        name = tr("Game {n}", n=index + 1)
        return button(name, "game", str(index), detail=score, aria_pressed=index == self._game)

    def _preface(self) -> Node:
        table, chair = self._table, self._chair
        buttons = [*map(self._game_button, range(len(self._games)))]
        return el(
            ".stack.preface",
            el("p", el("b", result_at(table, chair)), " · ", company_at(table, chair)),
            len(buttons) > 1
            and el(".switch", buttons, role="group", aria_label=tr("Best of three")),
            self._series and el("p.fine", BY_GAME),
            data_key="preface",
        )
