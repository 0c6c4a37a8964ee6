"""From the first release's format. It imports nothing of the tutor's, which may change."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Data = dict[str, Any]
Event = tuple[str, Data]

_INSTANT = sa.DateTime(timezone=True)
_TYPES: dict[str, sa.types.TypeEngine[Any]] = {  # of the columns that need converting, by name
    **dict.fromkeys(("at", "due_at"), _INSTANT),
    **dict.fromkeys(("data", "person", "plan", "results"), sa.JSON()),
}


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, *(sa.column(column, _TYPES.get(column)) for column in columns))


_PLANS = sa.select(_table("assignments", "id", "plan"))
_EVENTS = _table("events", "learner_id", "activity", "position", "kind", "data", "at").c


def _end_due_minutes(store: sa.Connection) -> None:
    """A due time that was typed as a minute stands for the end of it."""
    for name in ("assignments", "adjustments"):
        table = _table(name, "due_at")
        for due in set(store.scalars(sa.select(table.c.due_at))):
            if due and not (due.second or due.microsecond):
                end = due + timedelta(minutes=1, milliseconds=-1)
                store.execute(table.update().where(table.c.due_at == due).values(due_at=end))


def _hints_by_item(found: Iterable[Sequence[Any]], questions: int) -> Counter[int]:
    """From an attempt's events, in order. A hand's hint opens with step 1; replays are free."""
    hints, hand = Counter[int](), None
    for activity, kind, data in found:
        if activity.endswith("/questions"):
            if kind == "hint":
                hints[data["item"]] = 1
        elif kind != "hint":
            hand = questions + data["index"] if kind == "start" else None
        elif hand is not None and data["value"] == "1":
            hints[hand] += 1
    return hints


def _count_hints(store: sa.Connection) -> None:
    """Each item of an attempt gains the number of hints taken. Its credit stays as it is."""
    attempts = _table("attempts", "assignment_id", "student_id", "number", "results")
    plans = {row.id: row.plan for row in store.execute(_PLANS)}
    for assignment, student, number, results in store.execute(sa.select(attempts)).all():
        parts = [f"work/{assignment}/{number}/{part}" for part in ("questions", "hands")]
        query = (
            sa.select(_EVENTS.activity, _EVENTS.kind, _EVENTS.data)
            .where(_EVENTS.learner_id == student, _EVENTS.activity.in_(parts))
            .where(_EVENTS.kind.in_(["start", "hint", "hand_over"]))
            .order_by(_EVENTS.activity, _EVENTS.position)
        )
        hints = _hints_by_item(store.execute(query), len(plans[assignment]["slots"]))
        this = attempts.update().filter_by(assignment_id=assignment, student_id=student)
        counted = [[*result[:3], hints[result[0]]] for result in results]
        store.execute(this.filter_by(number=number).values(results=counted))


def _list_unpaid(store: sa.Connection) -> None:
    """All study so far is looked at once more. What it has been paid is not paid again."""
    unpaid = _table("unpaid", "learner_id", "activity", "due_at", "stamp")
    at_once = sa.literal(datetime.fromtimestamp(0, UTC), _INSTANT)
    studied = sa.select(_EVENTS.learner_id, _EVENTS.activity, at_once, sa.literal("")).distinct()
    earning = _EVENTS.kind.in_(["answer", "result", "hand_over", "read"])
    store.execute(unpaid.insert().from_select(list(unpaid.c), studied.where(earning)))


def _pay_by_activity(store: sa.Connection) -> None:
    """The ledger's rows for answers, each keyed by its time, become one for each activity."""
    chips = _table("chips", "id", "player_id", "reason", "key", "amount", "experience")
    paid = chips.c.reason == "answer"
    for player in store.scalars(sa.select(chips.c.player_id).where(paid).distinct()).all():
        right = sa.select(_EVENTS.activity, _EVENTS.at).filter_by(learner_id=player, kind="answer")
        by_time, by_activity = defaultdict(list), defaultdict(list)
        for activity, time in store.execute(right.where(_EVENTS.data["correct"].as_boolean())):
            by_time[f"{time.replace(tzinfo=time.tzinfo or UTC).timestamp():.6f}"].append(activity)
        ledger = sa.select(chips).where(paid).filter_by(player_id=player).order_by(chips.c.id)
        for row in store.execute(ledger).all():
            if answered := by_time[row.key.partition("/")[0]]:  # unless it has been deleted
                by_activity[answered.pop()].append(row)
        for activity, rows in by_activity.items():
            first, *rest = rows
            sums = {n: sum(row._mapping[n] for row in rows) for n in ("amount", "experience")}
            store.execute(chips.delete().where(chips.c.id.in_([row.id for row in rest])))
            store.execute(chips.update().filter_by(id=first.id).values(key=activity, **sums))


def _on_the_felt(name: str) -> str:
    """As much of a name as a table showed when this was written."""
    words = re.sub(r",?( [a-z]{1,3}| (?i:d[aeo]s?|del|l[ao]s?))* \S*$", "", name[:29])
    return name if len(name) <= 28 else words if 14 < len(words) <= 28 else name[:27]


def _corrections(person: dict[str, str], listed_as: str) -> dict[str, str]:
    """Format 0003 did not record them, so whatever could be one counts as one."""
    renamed = {} if listed_as == person["name"] else {"name": listed_as}
    return {**{field: person[field] for field in ("email", "id") if person[field]}, **renamed}


def _complete_people(store: sa.Connection) -> None:
    """Students of one class whose names look the same at a table are numbered from 1."""
    students = _table("students", "id", "class_id", "listed_as", "person")
    columns = *students.c[:3], sa.cast(students.c.person, sa.Text)
    groups = defaultdict(list)
    for key, room, listed_as, text in store.execute(sa.select(*columns).order_by("id")).all():
        with suppress(ValueError, TypeError, KeyError):  # a damaged row must not stop the upgrade
            person = json.loads(text)
            letters = unicodedata.normalize("NFKD", _on_the_felt(person["name"]).casefold())
            member = key, person, _corrections(person, listed_as)
            groups[room, "".join(filter(str.isalnum, letters))].append(member)
    for group in groups.values():
        for number, (key, person, corrections) in enumerate(group, int(len(group) > 1)):
            whole = {**person, "namesake": number, "corrections": corrections}
            store.execute(students.update().where(students.c.id == key).values(person=whole))


_BATCH = 2000  # rows in memory at once
_DAMAGED = ValueError, TypeError, LookupError, AttributeError  # such a row is left as it is
_VERDICTS = {"mistake": 3, "blunder": 4}
# Format 0003 left the learner's seat in a guided hand to the lesson. By lesson and hand:
_GUIDED_SEATS = {
    **dict.fromkeys(("deck", "parda", "envido", "truco", "score"), (0, 1, 1)),
    **dict.fromkeys(("odds", "bluff", "variants"), (1, 1, 1)),
    "hierarchy": (1, 1),
    "flor": (0, 1, 0),
    "pairs": (3, 3, 0),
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
        start = {"rules": terms["rules"], "seats": terms["seats"], "seed": data["seed"]}
        return kind, start | games
    dropped = ("by", "chair") if kind == "play" else ("by",)
    late = {"timed_out": True} if data.get("by") == "clock" else {}
    return kind, {key: value for key, value in data.items() if key not in dropped} | late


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


def _convert_games(store: sa.Connection) -> None:
    """Practice matches, guided hands and assigned hands."""
    plans = store.execute(_PLANS)
    rounds = _Rounds({key: [deal["seed"] for deal in plan["deals"]] for key, plan in plans})
    events = _table("events", "learner_id", "activity", "position", "kind", "data")
    name = events.c.activity
    practice = name.in_(["practice", "practice/4", "practice/6"])
    games = practice | name.like("guided/%") | name.like("work/%/hands")
    _rewrite(store, events, sa.select(name.label("name")).where(games), rounds.convert)


def _convert_tables(store: sa.Connection) -> None:
    """Matches between people."""
    events = _table("match_events", "match_id", "position", "kind", "data")
    matches = _table("matches", "id", "options").c
    options = sa.select(sa.cast(matches.options, sa.Text)).where(matches.id == events.c.match_id)
    of_start = sa.case((events.c.kind == "start", options.scalar_subquery()))
    _rewrite(store, events, sa.select(of_start).select_from(events), _at_table)


def _learner() -> sa.Column[str]:
    owner = sa.ForeignKey("learners.id", ondelete="CASCADE")
    return sa.Column("learner_id", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.add_column("sign_ins", sa.Column("longest_until", _INSTANT))
    op.add_column("learners", sa.Column("seen_at", _INSTANT))
    op.create_index("events_by_time", "events", ["learner_id", "at", "kind"])
    op.create_index("chips_sums", "chips", ["player_id", "amount", "experience"])
    op.create_table(
        "summaries",
        _learner(),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("data", sa.JSON, nullable=False),
    )
    op.create_table(
        "unpaid",
        _learner(),
        sa.Column("activity", sa.String, primary_key=True),
        sa.Column("due_at", _INSTANT),
        sa.Column("stamp", sa.String, nullable=False),
    )
    op.create_index("unpaid_due", "unpaid", ["learner_id", "due_at"])
    assignment = sa.ForeignKey("assignments.id", ondelete="CASCADE")
    op.create_table(
        "variants",
        sa.Column("assignment_id", sa.String, assignment, primary_key=True),
        sa.Column("questions", sa.JSON, nullable=False),
    )

    store = op.get_bind()
    _complete_people(store)
    op.drop_column("students", "listed_as")
    op.execute("DELETE FROM events WHERE activity LIKE 'brought/%'")  # progress codes' receipts
    _count_hints(store)
    _end_due_minutes(store)
    _list_unpaid(store)
    _pay_by_activity(store)
    _convert_games(store)  # after the hints are counted, which reads the old format
    _convert_tables(store)
    op.drop_column("match_events", "seen_by")
