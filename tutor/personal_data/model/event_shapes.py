"""The shape of each event that a file may bring: docs/format.md, with every figure bounded."""

from typing import Any

from tutor.coach.bots import OPPONENTS
from tutor.coach.error_kinds import ERROR_KINDS
from tutor.coach.verdicts import Verdict
from tutor.course.model.lessons import LESSONS, SKILLS
from tutor.engine.calls import ACTIONS
from tutor.engine.cards import DECK
from tutor.engine.hand import SEATS
from tutor.engine.rules import CHOICES
from tutor.engine.signs import Sign
from tutor.personal_data.model.shapes import (
    Shape,
    by,
    flag,
    many,
    maybe,
    number,
    one_of,
    record,
    row,
    text,
    whole,
)
from tutor.questions.model.bank import About
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES
from tutor.questions.model.quiz import MAX_QUESTIONS
from tutor.questions.model.written import MAX_OPTION, MAX_OPTIONS, MAX_TEXT, WRITTEN_KINDS
from tutor.text.messages import LANGUAGES

Shapes = dict[str, Shape]  # by the kind of event

_MOST_ACTIONS = 60  # in one hand


def _choice_of(choices: tuple[object, ...]) -> Shape:
    return lambda value: type(value) is type(choices[0]) and value in choices


_EMPTY, _NAME, _SEED = record(), text(60, r"[\w-]+"), text(100)
_RULES = record({name: _choice_of(choices) for name, choices in CHOICES.items()})
_CARD, _ACTION = one_of(DECK), one_of(ACTIONS)
_SEAT, _AT = whole(0, max(SEATS) - 1), whole(0, _MOST_ACTIONS)
_SCORE = many(whole(0, 40), 2, 2)
_ACTIONS, _SIGNS = many(_ACTION, _MOST_ACTIONS), many(one_of(Sign), 3)
_CHANCE, _POINTS = number(-0.01, 1.01), number(-1e6, 1e6)
_VERDICT = whole(min(Verdict), max(Verdict))
_HAND = record(
    {"duel": flag, "seen": many(_CARD, len(DECK))},
    rules=_RULES,
    score=_SCORE,
    hands=many(many(_CARD, 3, 3), max(SEATS)),
    actions=_ACTIONS,
)

# Questions

_KIND, _LESSON = one_of([*KINDS, *WRITTEN_KINDS]), one_of(LESSONS)
_DIFFICULTY, _COUNT = _choice_of(DIFFICULTIES), whole(0, MAX_QUESTIONS)
_LENGTH, _RATING = whole(1, MAX_QUESTIONS), whole(0, 4000)
_KEY = record(
    source=text(100),
    losses=by(_NAME, _POINTS),
    count_wins=_CHANCE,
    hand_wins=_CHANCE,
    card_wins=by(_CARD, _CHANCE),
    refusals=by(_ACTION, _CHANCE),
    holds=by(_CARD, _CHANCE),
)
_REPLY, FRACTION = text(MAX_OPTION), text(MAX_OPTION, r"-?\d+(/[1-9]\d*)?")
_WRITTEN = record(
    text=text(MAX_TEXT),
    answer=_REPLY,
    why=text(MAX_TEXT),
    options=many(_REPLY, MAX_OPTIONS),
    pictured=flag,
    shuffle=flag,
    tolerance=FRACTION,
    percent=flag,
)
_QUESTION = record(
    {"key": maybe(_KEY), "written": maybe(_WRITTEN)},
    kind=_KIND,
    skill=one_of(["", *SKILLS]),
    difficulty=_DIFFICULTY,
    rules=_RULES,
    hands=many(many(_CARD, len(DECK)), max(SEATS)),
    actions=_ACTIONS,
    seat=_SEAT,
    score=_SCORE,
)
_MARKED = {
    "question": _QUESTION,
    "answer": maybe(_REPLY),
    "right_answers": many(_REPLY, MAX_QUESTIONS),
    "correct": flag,
    "mistake": maybe(_NAME),
}


def _answer(**more: Shape) -> Shape:
    return record({"aim": _NAME, "beaten": flag}, **_MARKED, guess=number(1e-4, 1), **more)


def _drawn(lesson: Shape) -> Shape:
    return record(question=_QUESTION, aim=maybe(_NAME), lesson=lesson, under=_RULES)


def _result(**more: Shape) -> Shape:
    return record(right=_COUNT, total=_COUNT, day=whole(0, 10**5), **more)


_AIMED = many(_drawn(maybe(_LESSON)), MAX_QUESTIONS, 1)
_TESTED = many(_drawn(_LESSON), MAX_QUESTIONS, 1)
_FIXED = many(record(question=_QUESTION), MAX_QUESTIONS, 1)
QUIZ = {
    "start": record(
        {"difficulty": _DIFFICULTY, "drawn": _AIMED},
        seed=_SEED,
        kinds=many(_KIND, MAX_QUESTIONS, 1),
        length=_LENGTH,
    ),
    "answer": _answer(),
    "next": _EMPTY,
}
DAILY = QUIZ | {"start": record(seed=_SEED, drawn=_AIMED), "result": _result()}
EXAM = {
    "start": record(seed=_SEED, drawn=_TESTED),
    "answer": _answer(lesson=_LESSON),
    "result": _result(needed=_COUNT, passed=flag),
}
PLACEMENT = EXAM | {
    "start": record(seed=_SEED, drawn=_TESTED, lessons=many(_LESSON, len(LESSONS), 1)),
    "draw": _drawn(_LESSON),
    "result": _result(known=by(_LESSON, flag)),
}
HAND_OF_THE_DAY = QUIZ | {"start": record(length=_LENGTH, drawn=_FIXED)}
PUZZLE = {
    "start": record(length=whole(1, 1), drawn=_FIXED, about=one_of(About), puzzle_rating=_RATING),
    "answer": _answer(puzzle_rating=_RATING, change=whole(-4000, 4000)),
}
RUSH = {
    "start": record(seed=_SEED, to_beat=whole(0, 1000), ends_at=text(40)),
    "tap": record(**_MARKED, options=many(_NAME, MAX_OPTIONS), score=whole(0, 1000)),
}

# Matches against bots

_IN_MATCH = {
    "deal": record(mano=_SEAT, hands=many(text(11), max(SEATS))),
    "play": record(action=_ACTION),
    "signs": record(chair=_SEAT, signs=_SIGNS),
    "hint": record(chair=_SEAT, step=whole(1, 3)),
    "warn": record(move=_ACTION, verdict=_VERDICT),
    "own_count": record(on=flag),
    "say_count": record(text=_REPLY),
    "opponent": record(name=one_of(OPPONENTS)),
    "hand_over": record(score=_SCORE),
    **dict.fromkeys(("duel", "take_back", "replay", "think", "reopen_signs"), _EMPTY),
}


def _opens(event: Any) -> bool:
    return row(one_of(_IN_MATCH), lambda data: _IN_MATCH[event[0]](data))(event)


MATCH = _IN_MATCH | {
    "start": record(
        {"seed": _SEED, "score": _SCORE, "index": whole(0, 100)},
        rules=_RULES,
        seats=_choice_of(SEATS),
        learner=_SEAT,
        opening=many(_opens, _MOST_ACTIONS, 1),
    )
}

# Reviews

_MOVE = record(
    action=_ACTION,
    chance=_CHANCE,
    lost=_POINTS,
    verdict=_VERDICT,
    bluff=flag,
    reasons=by(one_of(LANGUAGES), text(MAX_TEXT)),
)
_DECISION = record(
    {"matters": _POINTS},
    at=_AT,
    action=_ACTION,
    first_choice=_ACTION,
    hinted=flag,
    moves=many(_MOVE, len(ACTIONS), 1),
    point=number(1e-9, 1.01),
    basis=one_of(["solved", "estimated"]),
)
REVIEW = {
    "start": record(
        {
            "signs": many(_SIGNS, max(SEATS)),
            **dict.fromkeys(("own_from", "partner_from", "second_partner_from", "timeouts"), _AT),
        },
        hand=_HAND,
        seat=_SEAT,
        start=_CHANCE,
        end=_CHANCE,
        decisions=many(_DECISION, _MOST_ACTIONS),
    ),
    "tally": record(
        earned=number(0, _MOST_ACTIONS),
        counted=_AT,
        lapses=many(row(one_of(ERROR_KINDS), _AT, _VERDICT), _MOST_ACTIONS),
    ),
}
TRIALS = {
    "start": _EMPTY,
    "trials": record(trials=many(row(one_of(SKILLS), flag, number(0, 1)), _MOST_ACTIONS)),
}
OWN_REVIEW = "review/[0-9a-f]{20}"
ANY_REVIEW = f"(?:{OWN_REVIEW}|review/table/[0-9a-f]{{16}}/[0-5]/[0-9]{{1,3}})"
LEARNT = {"start": _EMPTY, "learnt": record(hand=text(40, ANY_REVIEW), at=_AT)}
_STEPS = many(_NAME, _MOST_ACTIONS)
ENTERED_HAND = dict.fromkeys(
    ("start", "tell"),
    record(
        rules=_RULES,
        cards=many(_CARD, 3),
        seat=whole(0, 1),
        score=_SCORE,
        rival_flor=flag,
        steps=_STEPS,
        set_aside=_STEPS,
    ),
)

# Explorers and preferences

SCOREKEEPER = {"start": record(hand=_HAND, number=whole(0, 100)), "marked": record(value=_SCORE)}
DILEMMA = {"start": record(hand=_HAND), "play": record(value=_ACTION)}
QUESTIONNAIRE = {"start": _EMPTY, "reply": record(rule=one_of(CHOICES), known=flag), "back": _EMPTY}
SAYINGS = {
    "start": _EMPTY,
    "guess": record(saying=_NAME, value=one_of(["true", "false", "depends"])),
    "next": _EMPTY,
}
DAY = {"start": _EMPTY, "studied": _EMPTY}
RULES = {"start": _RULES}
SWITCH = {"start": record({"student": flag}, on=flag)}
PLACE = {"start": record(step=text(200))}
TABLE_SIZE = {"start": record(seats=_choice_of(SEATS))}
BEATEN = {"start": record(rival=one_of(OPPONENTS))}
