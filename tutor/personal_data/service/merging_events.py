"""Adding one learner's rounds of an activity to another's, with nothing lost and nothing twice."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import insert, select

from tutor.course.model.lessons import LESSONS
from tutor.engine.rules import CHOICES
from tutor.learners import unpaid
from tutor.learners.event_log import START, Entry
from tutor.learners.learner import RULES
from tutor.match.model.events import HAND_OVER, MATCHES
from tutor.match.model.log import parse_log
from tutor.questions.service import ANSWER
from tutor.review.model.entered_hand import parse_entered
from tutor.review.service.entered_hands import ENTERED_HANDS
from tutor.store.models import EventRow, JsonObject
from tutor.store.session import Condition, Session
from tutor.study.service.answer_history import RESULT
from tutor.study.service.progress import guided_name
from tutor.topics.variants.service import QUESTIONNAIRE, known_rules

_LAST_GUIDES = {guided_name(slug): len(lesson.guides) - 1 for slug, lesson in LESSONS.items()}


class _StoredEvent(NamedTuple):
    activity: str
    position: int
    kind: str
    data: JsonObject
    at: datetime


_Round = list[_StoredEvent]


def merge_activity(session: Session, source: str, target: str, activity: str) -> bool:
    """Gives `target` the rounds that it lacks. Returns whether there were any.

    They go before its own, but for the latest, if that is the one to go on with. It then takes
    the next position, so a page left open must catch up.
    """
    ours, theirs = (_rounds(session, learner, activity) for learner in (target, source))
    lacking = [one for one in theirs if not any(_begins(own, one) for own in ours)]
    if not lacking:
        return False
    first, end = (ours[0][0].position, ours[-1][-1].position + 1) if ours else (0, 0)
    latest, earlier = ours[-1] if ours else None, []
    for one in lacking:
        # An older copy of a round that has gone on since.
        stale = next((own for own in ours if _begins(one, own)), None)
        if stale and stale is latest:
            _copy(session, target, one[len(stale) :], end)
            latest, end = one, end + len(one) - len(stale)
            continue
        if stale:
            span = EventRow.position.between(stale[0].position, stale[-1].position)
            session.remove(EventRow, *_of(target, activity), span)
        if one is theirs[-1] and (latest is None or _goes_on(activity, one, latest)):
            _copy(session, target, one, end)
        else:
            earlier += one
    _copy(session, target, earlier, first - len(earlier))
    return True


def _of(learner: str, activity: str) -> tuple[Condition, Condition]:
    return EventRow.learner_id == learner, EventRow.activity == activity


def _rounds(session: Session, learner: str, activity: str) -> list[_Round]:
    columns = EventRow.activity, EventRow.position, EventRow.kind, EventRow.data, EventRow.at
    query = select(*columns).where(*_of(learner, activity)).order_by(EventRow.position)
    rounds: list[_Round] = []
    for event in map(_StoredEvent._make, session.execute(query)):
        if event.kind == START or not rounds:
            rounds.append([])
        rounds[-1].append(event)
    return rounds


def _begins(whole: _Round, part: _Round) -> bool:
    """A copy keeps its time, which tells it from another round that happens to read the same."""
    return len(part) <= len(whole) and all(
        (a.kind, a.at, a.data) == (b.kind, b.at, b.data) for a, b in zip(whole, part, strict=False)
    )


def _copy(session: Session, target: str, events: _Round, first: int) -> None:
    if events:
        placed = enumerate(events, first)
        copies = [{**e._asdict(), "learner_id": target, "position": at} for at, e in placed]
        session.execute(insert(EventRow), copies)
        unpaid.note(session, target, events[0].activity, (event.kind for event in events))


def _goes_on(activity: str, theirs: _Round, ours: _Round) -> bool:
    """Whether their round is the one to go on with: the further along, and else the later."""
    if activity == RULES:  # which are joined rule by rule
        return False
    brought, own = (_how_far(activity, [Entry(e.kind, e.data) for e in r]) for r in (theirs, ours))
    if brought != own:
        return brought > own
    return len(ours) == 1 or theirs[-1].at >= ours[-1].at  # a lone start is a setting, or unused


def _is_over(activity: str, entries: list[Entry]) -> bool:
    setup, kinds = entries[0].data, [entry.kind for entry in entries]
    if activity in MATCHES.values():
        return not parse_log(entries).sight(0).under_way
    if activity in _LAST_GUIDES:
        return HAND_OVER in kinds and setup["index"] >= _LAST_GUIDES[activity]
    if activity == ENTERED_HANDS:
        return parse_entered(entries[-1].data).finished
    if activity == QUESTIONNAIRE:
        return len(known_rules(entries)) == len(CHOICES)
    return RESULT in kinds or kinds.count(ANSWER) == setup.get("length")


def _how_far(activity: str, entries: list[Entry]) -> tuple[int, int]:
    """Which hand, where each is a round, and how many steps into it. Both are 0 once it is over."""
    setup = entries[0].data
    if _is_over(activity, entries):
        return 0, 0
    return setup.get("index") or setup.get("number", 0), len(entries) - 1
