"""Names the reviews of table hands by their place, since a hash of the deal tells its cards.

It imports nothing of the tutor's, which may change.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Play = tuple[str, str]  # a hand's cards from mano on, and its actions
Name = tuple[str, str]  # a learner and an activity

_BATCH = 2000  # rows in memory at once
_DAMAGED = ValueError, TypeError, LookupError, ArithmeticError  # such a row is left as it is
_MATCH_EVENTS = sa.text(
    "SELECT match_id, kind, CAST(data AS TEXT) FROM match_events"
    " WHERE kind IN ('deal', 'duel', 'play') ORDER BY match_id, position"
).execution_options(yield_per=_BATCH)
_PLAYED_ALONE = sa.text(
    "SELECT learner_id, kind, CAST(data AS TEXT) FROM events"
    " WHERE kind IN ('start', 'deal', 'tell') AND activity NOT LIKE 'review/%'"
).execution_options(yield_per=_BATCH)
_STARTS = "FROM events WHERE activity LIKE 'review/%' AND kind = 'start'"
_REVIEWS = sa.text(
    f"SELECT learner_id, activity, CAST(data AS TEXT) {_STARTS} AND activity NOT LIKE '%/trials'"
).execution_options(yield_per=_BATCH)
_REVIEWS_AND_TRIALS = sa.text(f"SELECT learner_id, activity {_STARTS} ORDER BY at, activity")
_LEARNT = sa.text(
    "SELECT learner_id, position, CAST(data AS TEXT) FROM events"
    " WHERE activity = 'learnt' AND kind = 'learnt'"
)
_RENAME = sa.text(
    "UPDATE events SET activity = :new WHERE learner_id = :learner AND activity = :old"
)
_REMOVE = sa.text("DELETE FROM events WHERE learner_id = :learner AND activity = :old")
_RELEARN = sa.text(
    "UPDATE events SET data = :data"
    " WHERE learner_id = :learner AND activity = 'learnt' AND position = :position"
).bindparams(sa.bindparam("data", type_=sa.JSON))


def _hands_of(rows: Iterable[Any]) -> Iterator[tuple[Play, int, list[int]]]:
    """Each hand of a match, with the number of its deal and its chairs by seat."""
    deals: list[tuple[dict[str, Any], list[list[str]]]] = []  # with the actions of each duel
    for _, kind, text in rows:
        if kind == "deal":
            deals.append((json.loads(text), [[]]))
        elif kind == "duel":
            deals[-1][1].append([])
        else:
            deals[-1][1][-1].append(json.loads(text)["action"])
    for number, (deal, duels) in enumerate(deals):
        seats = len(hands := deal["hands"])
        for first, actions in enumerate(duels):
            # A deal for six may be a pica-pica, which only the score would tell.
            for step in (1, 3) if seats == 6 else (1,):
                chairs = [(deal["mano"] + seat) % seats for seat in range(first, seats, step)]
                yield (" ".join(hands[first::step]), " ".join(actions)), number, chairs


def _own_cards(store: sa.Connection) -> Iterator[tuple[str, frozenset[str]]]:
    """By learner: the hands of each deal and duel against bots, and the cards of each story."""
    for learner, kind, text in store.execute(_PLAYED_ALONE):
        with suppress(*_DAMAGED):
            data = json.loads(text)
            if kind == "tell":
                yield learner, frozenset(data["cards"])
            elif kind == "deal" or "opening" in data:
                hands = (data if kind == "deal" else data["opening"][0][1])["hands"]
                for some in (hands, hands[::3], hands[1::3], hands[2::3]):
                    yield learner, frozenset(some)


def _new_names(store: sa.Connection) -> dict[Name, str]:
    """A review is known by its hand alone, as a guest's chair may have moved with a code."""
    places: dict[Play, tuple[str, int, list[int]]] = {}
    for match, rows in groupby(store.execute(_MATCH_EVENTS), itemgetter(0)):
        with suppress(*_DAMAGED):
            places |= {play: (match, deal, chairs) for play, deal, chairs in _hands_of(rows)}
    names: dict[Name, str] = {}
    unplaced: dict[Name, tuple[frozenset[str], ...]] = {}
    for learner, old, text in store.execute(_REVIEWS):
        with suppress(*_DAMAGED):
            review = json.loads(text)
            hand, seat = review["hand"], review["seat"]
            hands = [" ".join(cards) for cards in hand["hands"]]
            play = " ".join(hands), " ".join(hand["actions"])
            if play in places:
                match, deal, chairs = places[play]
                names[learner, old] = f"review/table/{match}/{chairs[seat]}/{deal}"
            else:
                unplaced[learner, old] = frozenset(hands), frozenset(hand["hands"][seat])
    wanted = {(learner, cards) for (learner, _), either in unplaced.items() for cards in either}
    own = wanted.intersection(_own_cards(store))
    # One with no game at all may be of a match whose rows are damaged, so it gets a made-up place.
    for number, ((learner, old), either) in enumerate(sorted(unplaced.items())):
        if own.isdisjoint((learner, cards) for cards in either):
            names[learner, old] = f"review/table/{number:016x}/0/0"
    return names


def _rename(store: sa.Connection, names: dict[Name, str]) -> None:
    """A hand that was judged under two names keeps its first verdicts, and counts once."""
    renamed: dict[Name, dict[str, str]] = {}
    for learner, old in store.execute(_REVIEWS_AND_TRIALS).all():
        review = old.removesuffix("/trials")
        if (learner, review) in names:
            new = old.replace(review, names[learner, review])
            row = {"learner": learner, "old": old, "new": new}
            if renamed.setdefault((learner, new), row) != row:
                store.execute(_REMOVE, row)
    store.execute(_RENAME, [*renamed.values()])


def _relearn(store: sa.Connection, names: dict[Name, str]) -> None:
    for learner, position, text in store.execute(_LEARNT).all():
        with suppress(*_DAMAGED):
            data = json.loads(text)
            if new := names.get((learner, data["hand"])):
                row = {"learner": learner, "position": position}
                store.execute(_RELEARN, {**row, "data": {**data, "hand": new}})


def upgrade() -> None:
    store = op.get_bind()
    if names := _new_names(store):
        _rename(store, names)
        _relearn(store, names)
