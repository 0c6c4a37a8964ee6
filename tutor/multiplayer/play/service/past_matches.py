"""A player's finished matches at the tables, for their review page."""

from collections.abc import Iterable, Iterator

from sqlalchemy import func, select

from tutor.learners.event_log import in_pages
from tutor.learners.learner import Learner
from tutor.match.model.played_hand import PlayedHand
from tutor.multiplayer.tables.model import SharedTable, TableStatus
from tutor.multiplayer.tables.service.match_log import read_log
from tutor.multiplayer.tables.service.storage import read_tables
from tutor.multiplayer.tables.widgets import chair_name
from tutor.review.service.game_history import PastGame, score_title
from tutor.review.service.stored_reviews import by_review_name
from tutor.store.models import ChairRow, MatchRow
from tutor.store.session import Session
from tutor.text.messages import Message, tr


def _result(table: SharedTable, side: int) -> Message:
    standing, won = table.standing, table.standing.winner == side
    if table.status is TableStatus.CALLED_OFF:
        return score_title(None, standing.score[side], standing.score[1 - side])
    if standing.leaver is not None:
        return tr("Won by forfeit") if won else tr("Lost by forfeit")
    if table.options.games > 1:
        text = tr("Won, {score} in games") if won else tr("Lost, {score} in games")
        return text.given(score=f"{standing.won[side]}–{standing.won[1 - side]}")
    return score_title(won, standing.score[side], standing.score[1 - side])


def _company(table: SharedTable, chair: int) -> Message:
    seats = table.options.seats
    rivals = tuple(chair_name(table, number) for number in range(1 - chair % 2, seats, 2))
    if seats == 2:
        return tr("Against {rivals}", rivals=rivals)
    partner = tuple(chair_name(table, (chair + step) % seats) for step in range(2, seats, 2))
    return tr("With {partner}, against {rivals}", partner=partner, rivals=rivals)


def past_match(table: SharedTable, chair: int, hands: Iterable[PlayedHand]) -> PastGame:
    """A match that has ended, as it went for that chair.

    It has no final score: a forfeit is neither luck nor skill, so a review stops where play did.
    """
    assert table.ended_at
    title, options = _result(table, chair % 2), table.options
    bots = tuple({each.bot: None for each in table.chairs[1 - chair % 2 :: 2] if each.bot})
    named = by_review_name(
        hand._replace(rivals=bots, place=f"{table.id}/{chair}/{deal}")
        for deal, hand in enumerate(hands)  # of a pica-pica's deal, they play one duel
    )
    game = PastGame(named, table.ended_at, title, options.seats)
    return game._replace(company=_company(table, chair), series=options.games > 1, rivals=bots)


def count_past_matches(session: Session, player: str) -> int:
    ended = ChairRow.player_id == player, MatchRow.ended_at.is_not(None)
    return session.execute(
        select(func.count()).join_from(ChairRow, MatchRow).where(*ended)
    ).scalar_one()


def past_matches(learner: Learner) -> Iterator[PastGame]:
    """Their matches from the latest back, each read only when it is wanted."""
    ended = (
        select(ChairRow.match_id, ChairRow.number)
        .join(MatchRow)
        .where(ChairRow.player_id == learner.id, MatchRow.ended_at.is_not(None))
        .order_by(MatchRow.ended_at.desc(), MatchRow.id)
    )
    for match, chair in in_pages(learner.database, ended):
        with learner.database.reading() as session:
            tables = read_tables(session, MatchRow.id == match)
            found = [past_match(t, chair, read_log(session, t).played(chair)) for t in tables]
        yield from found
