"""A learner's events as they may be handed over: nothing that tells a hidden or a coming card."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tutor.engine.record import UNSEEN
from tutor.learners.event_log import START
from tutor.learners.learner import Learner
from tutor.match.service.games import MATCHES

Event = dict[str, Any]  # a row of the events table

# A review is stored under a hash of its whole deal, against which a rival's cards can be tried.
_REVIEW_NAME = re.compile(r"(?<=review/)[0-9a-f]{20}")
_TO_COME = ("seed", "drawn", "questions")  # each answer holds the question that it was given to


def _record(record: dict[str, Any], seat: int | None) -> dict[str, Any]:
    hands = [
        [card if holder == seat or card in record["actions"] else UNSEEN for card in cards]
        for holder, cards in enumerate(record["hands"])
    ]
    return {**record, "hands": hands}


def _start(data: dict[str, Any], seat: int | None) -> dict[str, Any]:
    seen = {name: value for name, value in data.items() if name not in _TO_COME}
    if "hand" in data:
        seen["hand"] = _record(data["hand"], seat)
    if "signs" in data and "decisions" not in data:  # a review holds only its own side's
        seen["signs"] = [sent for sent in data["signs"] if seat in sent["seats"]]
    return seen


def _from_their_seat(events: Iterable[Event]) -> Iterator[Event]:
    seat: int | None = None
    for event in events:
        kind, data = event["kind"], event["data"]
        if kind == START:
            seat = data.get("seat", 0 if event["activity"] in MATCHES.values() else None)
            data = _start(data, seat)
        elif kind == "deal" and seat is not None:
            hands = data["value"].split("/")
            seat = (seat - 1) % len(hands)
            hidden = " ".join(UNSEEN * 3)
            data = {"value": "/".join(h if at == seat else hidden for at, h in enumerate(hands))}
        elif kind == "draw" or (kind == "signs" and seat not in data["seats"]):
            continue
        yield {**event, "data": data}


def events_as_seen(learner: Learner, events: Iterable[Event]) -> list[Event]:
    """`events` are in the order of their activity and position."""

    def renamed(value: object) -> Any:
        return json.loads(_REVIEW_NAME.sub(lambda name: learner.alias(name[0]), json.dumps(value)))

    seen = [
        {**event, "activity": renamed(event["activity"]), "data": renamed(event["data"])}
        for event in _from_their_seat(events)
    ]
    # The order of the stored names would say a little about them too.
    return sorted(seen, key=lambda event: (event["activity"], event["position"]))
