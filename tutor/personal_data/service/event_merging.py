"""Adding rounds to a learner's events, from another learner or a file: each once, and none lost."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from itertools import chain

from tutor.course.model.lessons import LESSONS
from tutor.engine.rules import CHOICES, DEFAULT_RULES, format_rules
from tutor.learners import unpaid
from tutor.learners.event_log import START, Entry
from tutor.learners.event_summaries import drop_summaries
from tutor.learners.learner import RULES
from tutor.match.model.events import HAND_OVER, MATCHES
from tutor.match.model.log import parse_log
from tutor.personal_data.model.events import Event, Round
from tutor.personal_data.service.event_rows import PendingRows, activities_of, stored_rounds
from tutor.puzzles.service.hand_of_the_day import HAND_OF_THE_DAY
from tutor.questions.service import ANSWER
from tutor.review.model.entered_hand import parse_entered
from tutor.review.service.game_history import ENTERED_HANDS
from tutor.review.service.stored_reviews import is_review
from tutor.store.session import Session
from tutor.study.service.answer_history import RESULT
from tutor.study.service.progress import guided_name
from tutor.topics.variants.service import QUESTIONNAIRE, known_rules

_LAST_GUIDES = {guided_name(slug): len(lesson.guides) - 1 for slug, lesson in LESSONS.items()}


def _links(events: Round) -> Iterator[bytes]:
    """A name for the round as far as each event.

    A copy keeps its time, which tells it from another round that happens to read the same.
    """
    so_far = sha256()
    for event in events:
        so_far.update(f"{event.kind} {event.at} {json.dumps(event.data, sort_keys=True)}".encode())
        yield so_far.digest()


@dataclass
class _Change:
    """To one activity."""

    removed: set[int] = field(default_factory=set)  # positions
    placed: dict[int, Event] = field(default_factory=dict)  # by position

    def place(self, events: Round, first: int) -> None:
        self.placed.update(enumerate(events, first))

    def take_out(self, events: Round) -> Round:
        self.removed.update(event.position for event in events)
        return [self.placed.pop(event.position, event) for event in events]


class EventMerge:
    """What adding some activities would change. Nothing is stored until `write`."""

    def __init__(self, session: Session, owner: str, now: datetime) -> None:
        self._owner, self._now, self._rows = owner, now, PendingRows(session, owner)
        self._names = set(activities_of(session, owner))
        self._earning: dict[str, set[str]] = {}  # the kinds of event placed, by activity

    def is_judged(self, activity: str) -> bool:
        """Whether the owner has this review or these trials, which never change and count once."""
        return is_review(activity) and activity in self._names

    def add(self, session: Session, activity: str, theirs: list[Round]) -> list[Event]:
        """Gives the owner the rounds that they lack, and returns the events that are new.

        They go before the owner's own, but for the latest, if that is the one to go on with. It
        then takes the next position, so a page left open must catch up. Add an activity only once.
        """
        if self.is_judged(activity):
            return []
        change = _Change()
        ours = stored_rounds(session, self._owner, activity) if activity in self._names else []
        if ours:
            new = _join(change, activity, ours, theirs, self._now)
        else:
            change.place(new := [*chain(*theirs)], 0)
        self._rows.remove(activity, change.removed)
        self._rows.add(activity, change.placed.items())
        if not all(event.loaded for event in chain(change.placed.values(), *ours)):
            self._earning[activity] = {event.kind for event in change.placed.values()}
        return new

    def write(self, session: Session) -> None:
        """The owner's row must be locked, and no other merge have come in between."""
        drop_summaries(session, self._owner)
        self._rows.write(session)
        for activity, kinds in self._earning.items():
            unpaid.note(session, self._owner, activity, kinds)


def _join(
    change: _Change, activity: str, ours: list[Round], theirs: list[Round], now: datetime
) -> list[Event]:
    """Places what `ours` lack, and returns those events."""
    own_links, their_links = ([[*_links(one)] for one in side] for side in (ours, theirs))
    made_here = {
        link for link, e in zip(chain(*their_links), chain(*theirs), strict=True) if not e.loaded
    }
    for link, event in zip(chain(*own_links), chain(*ours), strict=True):
        if event.loaded and link in made_here:  # the original has come, and may be paid
            change.removed.add(event.position)
            change.placed[event.position] = event._replace(loaded=False)
    held = set(chain(*own_links))
    by_end = {links[-1]: one for one, links in zip(ours, own_links, strict=True)}
    passed = own_links[-1][-1] in chain(*their_links)  # they had our latest, and went on from it
    latest, end, earlier, new = ours[-1], ours[-1][-1].position + 1, Round(), Round()
    for one, links in zip(theirs, their_links, strict=True):
        if links[-1] in held:
            continue
        # An older copy of a round that has gone on since.
        stale = next((by_end.pop(link) for link in reversed(links) if link in by_end), [])
        rest = one[len(stale) :]
        new += rest
        if stale is latest:
            change.place(rest, end)
            latest, end = one, end + len(rest)
        elif one is theirs[-1] and (passed or _goes_on(activity, one, latest)):
            change.place(change.take_out(stale) + rest, end)
            latest = one
        else:
            earlier += change.take_out(stale) + rest
    change.place(earlier, ours[0][0].position - len(earlier))
    if activity == RULES and new and latest is ours[-1]:
        common = (one[0] for one, at in zip(theirs, their_links, strict=True) if at[0] in held)
        both = {**latest[0].data, **_changed_rules(theirs[-1][0], common)}
        if both != latest[0].data:
            change.place([Event(START, json.dumps(both), now)], end)
    return new


def _changed_rules(theirs: Event, common: Iterable[Event]) -> dict[str, object]:
    """Since the last house rules that both sides had, or else from the usual ones."""
    last = max(reversed([*common]), key=lambda event: event.at, default=None)
    return dict(theirs.data.items() - (last.data if last else format_rules(DEFAULT_RULES)).items())


def _goes_on(activity: str, theirs: Round, ours: Round) -> bool:
    """Whether their round is the one to go on with: the further along, and else the later."""
    if activity == RULES:  # which are joined rule by rule
        return False
    if activity.startswith(HAND_OF_THE_DAY):  # it has one try, so a finished one is not reopened
        return len(theirs) > len(ours)
    brought, own = _how_far(activity, theirs), _how_far(activity, ours)
    if brought != own:
        return brought > own
    # A lone start is a setting, or unused. It gives way to the device in hand, not to an old file.
    return (len(ours) == 1 and not theirs[-1].loaded) or theirs[-1].at >= ours[-1].at


def _how_far(activity: str, events: Round) -> tuple[int, int]:
    """Which hand, where each is a round, and how many steps into it. Both are 0 once it is over."""
    entries = [Entry(event.kind, event.data) for event in events]
    setup, kinds = entries[0].data, [entry.kind for entry in entries]
    if activity in MATCHES.values():
        over = not parse_log(entries).sight(0).under_way
    elif activity in _LAST_GUIDES:
        over = HAND_OVER in kinds and setup["index"] >= _LAST_GUIDES[activity]
    elif activity == ENTERED_HANDS:
        over = parse_entered(entries[-1].data).finished
    elif activity == QUESTIONNAIRE:
        over = len(known_rules(entries)) == len(CHOICES)
    else:
        over = RESULT in kinds or kinds.count(ANSWER) == setup.get("length")
    return (0, 0) if over else (setup.get("index") or setup.get("number", 0), len(entries) - 1)
