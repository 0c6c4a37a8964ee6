"""A learner's events as they may be handed over: nothing that tells a hidden or a coming card."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tutor.engine.record import UNSEEN
from tutor.learners.event_log import START
from tutor.learners.learner import Learner
from tutor.match.model.events import format_event, parse_event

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


def _start(data: dict[str, Any]) -> dict[str, Any]:
    seen = {name: value for name, value in data.items() if name not in _TO_COME}
    return {**seen, "hand": _record(data["hand"], data.get("seat"))} if "hand" in data else seen


def _from_their_seat(events: Iterable[Event]) -> Iterator[Event]:
    chair: int | None = None  # theirs, in a round that is a match
    for event in events:
        kind, data = event["kind"], event["data"]
        chair = data.get("learner") if kind == START else chair
        if chair is not None:
            if seen := parse_event(kind, data).seen_from(chair):
                yield {**event, "data": format_event(seen)[1]}
        elif kind != "draw":
            yield {**event, "data": _start(data) if kind == START else data}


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
