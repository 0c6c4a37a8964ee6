"""Which rounds a progress file may hold: those that every page can read, and nothing assigned.

Each event must have its exact shape, and then the round is replayed by the code that will read it.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import starmap
from typing import NamedTuple

from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.engine.calls import Call
from tutor.engine.errors import TrucoError
from tutor.engine.record import parse_record
from tutor.engine.rules import check_score
from tutor.learners.event_log import START, Entry
from tutor.match.model import events as match_events
from tutor.match.model.events import MATCHES, MOVE_STEP
from tutor.match.model.log import parse_log
from tutor.match.model.played_hand import Help, PlayedHand, turns_of
from tutor.personal_data.model import event_shapes as shapes
from tutor.personal_data.model.events import Round
from tutor.personal_data.model.shapes import text
from tutor.puzzles.model.hand_of_the_day import DECISIONS
from tutor.questions.model.kinds import KINDS, kind_of
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import grade_answer
from tutor.questions.model.replies import Arrange, Choose
from tutor.questions.model.written import NUMBER, WRITTEN_KINDS
from tutor.review.model.entered_hand import parse_entered
from tutor.review.model.judged_hand import parse_review, parse_scorecard
from tutor.review.service.stored_reviews import review_name
from tutor.store.models import JsonObject
from tutor.study.model import rush
from tutor.study.model.targeted_questions import exposes
from tutor.text.days import day_of
from tutor.topics.variants.service import known_rules

_EARLIEST = datetime(2000, 1, 3, tzinfo=UTC)  # days are counted from the first
_AHEAD = timedelta(days=1)  # as a clock is that was set by hand, in another zone
_MOST_EVENTS = 5_000  # in a round; a long match of six has about 1,000
_MOST_CARDS = 8  # in a row of one of our questions
_MOST_ARRANGED = 5  # cards, of which every order is tried
_STORABLE = text(600)  # an activity's name, which PostgreSQL must index
_DRAFT = re.compile(r"quiz/.*/[0-9a-f]+")
# What code that trusts its data raises. A module that cannot be fetched is no fault of the file's.
_UNREADABLE = (
    *(TrucoError, ValueError, TypeError, LookupError, ArithmeticError),
    *(AttributeError, AssertionError, StopIteration, RuntimeError),
)


class _Played(NamedTuple):
    """A round whose events have their shapes."""

    activity: str
    entries: list[Entry]
    times: list[datetime]

    @property
    def setup(self) -> JsonObject:
        return self.entries[0].data

    def all(self, kind: str) -> list[JsonObject]:
        return [entry.data for entry in self.entries if entry.kind == kind]


def _need(condition: object) -> None:
    if not condition:
        raise ValueError("no page stores this")


def _question(played: _Played, data: JsonObject) -> Question:
    """Only the lessons' own notebooks have written questions, and they show only their own."""
    question = parse_question(data)
    kind, written = kind_of(question.kind), question.written
    _need(question.skill == kind.skill and bool(written) == (question.kind in WRITTEN_KINDS))
    if written:
        _need(_DRAFT.fullmatch(played.activity))
        _need(question.kind != NUMBER or shapes.FRACTION(written.answer))
    else:
        _need(all(len(cards) <= _MOST_CARDS for cards in question.hands))
        _need(max(question.score) < question.rules.target)
        reply = kind.prompt(question).reply
        _need(not isinstance(reply, Arrange) or len(reply.cards) <= _MOST_ARRANGED)
        right = kind.solve(question)
        _need(right and all(reply.parse(answer) == answer for answer in right))
        _need(not isinstance(reply, Choose) or len(reply.options) + len(reply.cards) > 1)
        kind.reveal(question)
    return question


def _questions(played: _Played) -> None:
    drawn = [one["question"] for one in (*played.setup.get("drawn", ()), *played.all("draw"))]
    answers = [*played.all("answer"), *played.all("tap")]
    for answer in answers:
        grade_answer(_question(played, answer["question"]), answer["answer"])
    for data in drawn[len(answers) :]:
        grade_answer(question := _question(played, data), None)
        _need(not exposes(question, ""))  # which tries every wrong answer
    for data in drawn[: len(answers)]:
        _need(parse_question(data).kind in KINDS)
    length = played.setup.get("length", len(drawn))
    _need(len(played.all("answer")) <= length and len(drawn) in (0, length))


def _quiz(played: _Played) -> None:
    _need(_DRAFT.fullmatch(played.activity) or KINDS.keys() >= {*played.setup["kinds"]})
    _questions(played)


def _with_result(played: _Played) -> None:
    """A result on a day to come would close the daily review until then."""
    _questions(played)
    marks = [answer["correct"] for answer in played.all("answer")]
    for (kind, data), at in zip(played.entries, played.times, strict=True):
        if kind == "result":
            _need((data["right"], data["total"]) == (sum(marks), len(marks)))
            _need(abs(data["day"] - day_of(at, UTC)) <= 1)
    if played.activity == "placement":  # which may be stopped at any question
        _need(len(played.setup["drawn"]) == 1)
    else:
        _need(bool(played.all("result")) == (len(marks) == len(played.setup["drawn"])))


def _puzzles(played: _Played) -> None:
    _questions(played)
    _need(all(one["question"].get("key") for one in played.setup["drawn"] + played.all("answer")))


def _hand_of_the_day(played: _Played) -> None:
    _puzzles(played)
    day = date.fromisoformat(played.activity.partition("/")[2])
    _need(day <= played.times[0].date() + _AHEAD and played.setup["length"] == len(DECISIONS))


def _rush(played: _Played) -> None:
    _questions(played)
    ends_at, score = datetime.fromisoformat(played.setup["ends_at"]), 0
    _need(abs(ends_at - played.times[0]) <= 2 * rush.LENGTH)
    for tap in played.all("tap"):
        score += tap["correct"]
        _need(tap["score"] == score and tap["question"]["kind"] in (rush.COUNT, rush.WHICH_WINS))


def _match(played: _Played) -> None:
    log = parse_log(played.entries[:1])
    start, later = log.start, [*starmap(match_events.parse_event, played.entries[1:])]
    chair = start.learner or 0
    if played.activity in MATCHES.values():
        _need((MATCHES[start.seats], chair, start.index) == (played.activity, 0, None))
    else:
        _need(start.index is not None and chair < start.seats)
    for event in (*start.opening, *later):
        _need(getattr(event, "chair", 0) < start.seats)
        if isinstance(event, match_events.NewDeal):
            _need(event.mano < len(event.hands) == start.seats)
    _need(not any(isinstance(event, match_events.Warn) for event in start.opening))
    for event in later:
        _need(not isinstance(event, match_events.Warn) or event.move in log.hand.legal())
        log = log.after(event)
    log.sight(chair)
    for hand in log.played(chair):
        review_name(hand)


def _review(played: _Played) -> None:
    """Its name must be its hand's, or it would be shown for another."""
    review, scorecard = parse_review(played.setup), parse_scorecard(played.entries[1].data)
    hand, decisions = review.hand, review.decisions
    _need(review.seat < len(hand.dealt) and len(review.signs) in (0, len(hand.dealt)))
    _need([each.at for each in decisions] == turns_of(hand.table, review.seat))
    for each in decisions:
        moves = [move.action for move in each.moves]
        _need(sorted(map(str, moves)) == sorted(map(str, hand.rewind(each.at).legal())))
        _need(each.action == hand.actions[each.at] and each.first_choice in moves)
    helped = {each.at: Help(MOVE_STEP * each.hinted, (each.first_choice,)) for each in decisions}
    signs = review.signs, review.own_from, review.partner_from, review.second_partner_from
    _need(review_name(PlayedHand(hand, review.seat, helped, *signs)) == played.activity)
    _need(scorecard.earned <= scorecard.counted and not review.timeouts)
    _need(all(review.decision(error.at).own.verdict == error.verdict for error in scorecard.errors))


def _entered_hand(played: _Played) -> None:
    told = [parse_entered(entry.data) for entry in played.entries]
    for entered in {told[-1], *(one for one in told if one.finished)}:
        check_score(entered.rules, entered.score)
        _need(len({*entered.cards}) == len(entered.cards))
        _need(entered.rules.flor or not entered.rival_flor)
        _need(replace(entered, set_aside=()).fitted().steps == entered.steps)
        if len(entered.cards) == 3:
            _need(review_name(entered.played) if entered.finished else entered.next_steps)


def _scorekeeper(played: _Played) -> None:
    hand = parse_record(played.setup["hand"])
    _need(hand.finished and len(hand.dealt) == 2)


def _dilemma(played: _Played) -> None:
    hand = parse_record(played.setup["hand"])
    _need(len(hand.dealt) == 2 and hand.actions[-1] == Call.TRUCO)
    _need(all(Call(play["value"]) in hand.legal() for play in played.all("play")))


def _day(played: _Played) -> None:
    day = date.fromisoformat(played.activity.partition("/")[2])
    _need(abs(day - played.times[1].date()) <= _AHEAD)


class _Activity(NamedTuple):
    name: str  # a pattern
    shapes: shapes.Shapes
    order: str = r"(\w+ )*"  # a pattern for the kinds after its start, each followed by a space
    replay: Callable[[_Played], object] | None = None


_IN_TURN, _DATE = "(answer next )*(answer )?", r"\d{4}-\d\d-\d\d"
_ACTIVITIES = [
    _Activity(shapes.OWN_REVIEW, shapes.REVIEW, "tally ", _review),
    _Activity(f"{shapes.ANY_REVIEW}/trials", shapes.TRIALS, "trials "),
    _Activity("(drill|quiz|own-[^/]+/quiz)/.+", shapes.QUIZ, _IN_TURN, _quiz),
    _Activity(
        f"daily|skill/({'|'.join(SKILLS)})",
        shapes.DAILY,
        "(answer next )*(answer (result (next )?)?)?",
        _with_result,
    ),
    _Activity("exam", shapes.EXAM, "(answer )*(result )?", _with_result),
    _Activity("placement", shapes.PLACEMENT, "(answer draw )*((answer )?result )?", _with_result),
    _Activity("puzzles", shapes.PUZZLE, "(answer )?", _puzzles),
    _Activity(f"hand_of_the_day/{_DATE}", shapes.HAND_OF_THE_DAY, _IN_TURN, _hand_of_the_day),
    _Activity("rush", shapes.RUSH, replay=_rush),
    _Activity(
        "|".join([*MATCHES.values(), *(f"guided/{slug}" for slug in LESSONS)]),
        shapes.MATCH,
        replay=_match,
    ),
    _Activity("learnt", shapes.LEARNT),
    _Activity("stories", shapes.ENTERED_HAND, replay=_entered_hand),
    _Activity("scorekeeper/score", shapes.SCOREKEEPER, replay=_scorekeeper),
    _Activity("dilemma/truco", shapes.DILEMMA, replay=_dilemma),
    _Activity(
        "questionnaire/variants", shapes.QUESTIONNAIRE, replay=lambda one: known_rules(one.entries)
    ),
    _Activity("sayings/odds", shapes.SAYINGS),
    _Activity(f"elsewhere/{_DATE}", shapes.DAY, "studied ", _day),
    _Activity("rules", shapes.RULES),
    _Activity("tutor_mode|tables/muted|sound", shapes.SWITCH),
    _Activity("place/.+", shapes.PLACE),
    _Activity("practice/size", shapes.TABLE_SIZE),
    _Activity("practice/beaten", shapes.BEATEN),
]


def is_ahead(events: Round, now: datetime) -> bool:
    return any(event.at > now + _AHEAD for event in events)


def is_sound(activity: str, events: Round, now: datetime) -> bool:
    """Whether a file may bring this round."""
    known = next((each for each in _ACTIVITIES if re.fullmatch(each.name, activity)), None)
    if not (known and _STORABLE(activity)) or len(events) > _MOST_EVENTS or is_ahead(events, now):
        return False
    try:
        entries, times = [Entry(e.kind, e.data) for e in events], [e.at for e in events]
        _need(entries[0].kind == START and min(times) >= _EARLIEST)
        _need(all(known.shapes[kind](data) for kind, data in entries))
        _need(re.fullmatch(known.order, "".join(f"{kind} " for kind, _ in entries[1:])))
        if known.replay:
            known.replay(_Played(activity, entries, times))
    except _UNREADABLE:
        return False
    return True
