"""The events of games against bots and of the tables take one format. Each keeps its row."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

Data = dict[str, Any]
Event = tuple[str, Data]

_BATCH = 2000  # rows in memory at once
_DAMAGED = ValueError, TypeError, LookupError, AttributeError  # such a row is left as it is
_VERDICTS = {"mistake": 3, "blunder": 4}
# Format 0003 left the learner's seat in a guided hand to the lesson. By lesson and hand:
_GUIDED_SEATS = {
    "deck": (0, 1, 1),
    "hierarchy": (1, 1),
    "parda": (0, 1, 1),
    "envido": (0, 1, 1),
    "truco": (0, 1, 1),
    "score": (0, 1, 1),
    "flor": (0, 1, 0),
    "pairs": (3, 3, 0),
    "odds": (1, 1, 1),
    "bluff": (1, 1, 1),
    "variants": (1, 1, 1),
}


class _Rounds:
    """Converts games against bots, given each round's events in order."""

    def __init__(self, seeds: dict[str, list[str]]) -> None:
        self._seeds = seeds  # of each assignment's deals
        self._seats, self._learner, self._mano = 2, 0, 0

    def _signs(self, value: str) -> Event:
        seat, *signs = value.split()
        return "signs", {"chair": (int(seat) + self._mano) % self._seats, "signs": signs}

    def _start(self, activity: str, data: Data) -> Event:
        (area, name, *_), hand, index = f"{activity}/".split("/"), data["hand"], data.get("index")
        guided, seed = area == "guided", data.get("seed")
        if area == "work" and self._seeds.get(name):
            seed = self._seeds[name][data["index"]]
        self._seats, self._mano = len(hand["hands"]), 0
        self._learner = _GUIDED_SEATS[name][data["index"]] if guided else data.get("seat", 0)
        opening = [
            ("deal", {"mano": 0, "hands": [" ".join(cards) for cards in hand["hands"]]}),
            *(self._signs(sent["value"]) for sent in data.get("signs", ())),
            *([("own_count", {"on": True})] if guided or data["own_count"] else []),
            *([("opponent", {"name": data["opponent"]})] if "opponent" in data else []),
            *(("play", {"action": action}) for action in hand["actions"]),
        ]
        start = {"rules": hand["rules"], "seats": self._seats, "learner": self._learner}
        score = hand["score"] if any(hand["score"]) else None
        extra = {"seed": seed or None, "score": score, "index": index, "opening": opening}
        return "start", start | {key: value for key, value in extra.items() if value is not None}

    def convert(self, kind: str, data: Data, activity: str) -> Event:
        value = data.get("value", "")
        match kind:
            case "start":
                return self._start(activity, data)
            case "deal":
                self._mano = (self._mano + 1) % self._seats
                return kind, {"mano": self._mano, "hands": value.split("/")}
            case "play" | "bot":
                return "play", {"action": value}
            case "signs":
                return self._signs(value)
            case "hint":
                return kind, {"chair": self._learner, "step": int(value)}
            case "warn":
                move, verdict = value.split()
                return kind, {"move": move, "verdict": _VERDICTS[verdict]}
            case "say":
                return "say_count", {"text": value}
            case "own_count":
                return kind, {"on": value == "on"}
            case "opponent":
                return kind, {"name": value}
            case "signal":
                return "reopen_signs", {}
        return kind, data if kind == "hand_over" else {}


def _at_table(kind: str, data: Data, options: str | None) -> Event:
    """The chair that moves follows from the deal, and whether it is a bot's from the seating."""
    if kind == "start":
        terms = json.loads(options or "")
        games = {"games": terms["games"]} if terms["games"] > 1 else {}
        return kind, {
            "rules": terms["rules"],
            "seats": terms["seats"],
            "seed": data["seed"],
            **games,
        }
    dropped = ("by", "chair") if kind == "play" else ("by",)
    late = {"timed_out": True} if data.get("by") == "clock" else {}
    return kind, {key: value for key, value in data.items() if key not in dropped} | late


def _table(name: str, *keys: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, (*keys, "kind")), sa.column("data", sa.JSON))


def _rewrite(
    store: sa.Connection,
    table: sa.TableClause,
    query: sa.Select[Any],
    convert: Callable[[str, Data, Any], Event],
) -> None:
    """Convert the rows of `query` in the order of their key. `convert` gets its one column too."""
    *keys, kind, data = table.c
    query = query.add_columns(kind, sa.cast(data, sa.Text), *keys).order_by(*keys)
    update = table.update().where(*(key == sa.bindparam(f"old_{key.name}") for key in keys))

    def changes(batch: Sequence[Any]) -> Iterator[Data]:
        for extra, old_kind, text, *key in batch:
            with suppress(*_DAMAGED):
                new_kind, new_data = convert(old_kind, json.loads(text), extra)
                place = {f"old_{column.name}": v for column, v in zip(keys, key, strict=True)}
                yield {**place, "kind": new_kind, "data": new_data}

    for batch in store.execute(query.execution_options(yield_per=_BATCH)).partitions():
        if changed := list(changes(batch)):
            store.execute(update, changed)


def convert_games(store: sa.Connection) -> None:
    """Practice matches, guided hands and assigned hands."""
    assignments = sa.table("assignments", sa.column("id"), sa.column("plan", sa.JSON))
    plans = store.execute(sa.select(assignments))
    rounds = _Rounds({key: [deal["seed"] for deal in plan["deals"]] for key, plan in plans})
    events = _table("events", "learner_id", "activity", "position")
    name = events.c.activity
    games = sa.or_(
        name.in_(["practice", "practice/4", "practice/6"]),
        name.like("guided/%"),
        name.like("work/%/hands"),
    )
    _rewrite(store, events, sa.select(name.label("name")).where(games), rounds.convert)


def convert_tables(store: sa.Connection) -> None:
    """Matches between people."""
    events = _table("match_events", "match_id", "position")
    matches = sa.table("matches", sa.column("id"), sa.column("options"))
    options = sa.select(sa.cast(matches.c.options, sa.Text)).where(
        matches.c.id == events.c.match_id
    )
    of_start = sa.case((events.c.kind == "start", options.scalar_subquery()))
    _rewrite(store, events, sa.select(of_start).select_from(events), _at_table)
