"""The hands that a learner has finished: in practice, at the tables, and those they set up.

Games are read from the latest back, and only as far as they are wanted.
"""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge
from typing import NamedTuple

from tutor.engine.rules import Score
from tutor.learners import event_log as queries
from tutor.learners.event_log import Entry
from tutor.learners.learner import Learner
from tutor.match.model.events import HAND_OVER, MATCHES
from tutor.match.model.log import MatchLog, parse_log
from tutor.match.model.played_hand import PlayedHand
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.service.match_log import read_log
from tutor.multiplayer.tables.service.tables import read_tables
from tutor.review.model.entered_hand import finished_versions, parse_story
from tutor.review.model.judged_hand import Tally
from tutor.review.service.entered_hands import STORIES, TELL
from tutor.review.service.stored_reviews import own_name, read_tallies
from tutor.store import table_queries
from tutor.store.models import MatchRow

RECENT = 200  # hands, from which the trend and the mistakes to try again are taken


class PastGame(NamedTuple):
    hands: dict[str, PlayedHand]  # each deal as it was first played, by the name of its review
    at: datetime  # when the last of them ended
    set_up: bool = False
    seats: int = 2
    score: Score | None = None  # of a practice match as it stands, the learner's side's first
    won: bool | None = None  # once that is over
    replayed: tuple[int, ...] = ()  # the places of the hands that then went another way
    place: tuple[SharedTable, int] | None = (
        None  # their table and chair, which then say how it went
    )


class Past(NamedTuple):
    games: list[PastGame]  # oldest first
    tallies: dict[str, Tally]  # of the hands that have been judged


def practice_game(log: MatchLog, at: datetime) -> PastGame:
    """A deal counts as it was first played, and the result as the match went on."""
    first, sight, stood = log.played(0), log.sight(0), [logged.hand for logged in log.hands]
    replayed = tuple(n for n, played in enumerate(first) if played.hand not in stood)
    won = sight.standing.winner == 0 if sight.over else None
    hands = {own_name(played): played for played in first}
    return PastGame(hands, at, False, sight.seats, sight.score, won, replayed)


def _stories(entries: list[Entry], times: list[datetime]) -> list[PastGame]:
    told = [parse_story(entry.data) for entry in entries]
    hands = {at: told[at].played for at in finished_versions(told)}
    return [PastGame({own_name(hand): hand}, times[at], True) for at, hand in hands.items()]


def _alone(learner: Learner) -> Iterator[PastGame]:
    """Each round is found by the latest hand that ended in it, or step that was told."""
    database, read = learner.database, set[tuple[str, int]]()
    latest = queries.latest(learner.id, [HAND_OVER, TELL])
    for activity, position, at in queries.in_pages(database, latest):
        if activity not in (*MATCHES.values(), STORIES) or (activity, position) in read:
            continue
        with database.reading() as connection:
            events = queries.round_at(connection, learner.id, activity, position)
        read.update((activity, event.position) for event in events)
        entries = [Entry(event.kind, event.data) for event in events]
        if activity == STORIES:
            yield from reversed(_stories(entries, [event.at for event in events]))
        else:
            yield practice_game(parse_log(entries), at)


def _at_tables(learner: Learner) -> Iterator[PastGame]:
    for match, chair in queries.in_pages(learner.database, table_queries.ended_for(learner.id)):
        with learner.database.reading() as connection:
            tables = read_tables(connection, MatchRow.id == match)
            found = [(table, read_log(connection, table)) for table in tables]
        for table, log in found:
            assert table.ended_at
            hands = {own_name(played): played for played in log.played(chair)}
            yield PastGame(hands, table.ended_at, seats=table.options.seats, place=(table, chair))


def read_past(learner: Learner, least: int = 0) -> Past:
    """The games that hold their `RECENT` hands, and at `least` so many games."""
    games: list[PastGame] = []
    names: list[str] = []
    for game in merge(_alone(learner), _at_tables(learner), key=lambda g: g.at, reverse=True):
        if game.hands:
            games.append(game)
            names += game.hands
        if len(names) >= RECENT and len(games) >= least:
            break
    with learner.database.reading() as connection:
        tallies = read_tallies(connection, learner_id=learner.id, activity=names)
    games.sort(key=lambda game: game.at, reverse=True)
    return Past(games[::-1], {name: tally for (_, name), tally in tallies.items()})
