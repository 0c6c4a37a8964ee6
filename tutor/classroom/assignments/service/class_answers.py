"""A class's answers to assigned questions: all of them, or the wrong ones to a written one."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import Text, case, cast, select

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import ItemResult
from tutor.classroom.assignments.model.marks import counted_attempt
from tutor.classroom.assignments.service.attempts import HINT, QUESTIONS, activity_name
from tutor.classroom.assignments.service.gradebook import Gradebook
from tutor.classroom.classes.model import Student
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import Answered
from tutor.questions.model.written import typed_value
from tutor.questions.service import ANSWER, parse_answer
from tutor.store.models import EventRow
from tutor.store.session import Condition


class GivenAnswer(NamedTuple):
    """One student's answer, with the mark that it was given then."""

    assignment: Assignment
    student: Student
    attempt: int
    counted: bool
    result: ItemResult
    question: Question
    answer: str | None  # None is "I don't know"
    right_answers: list[str]
    at: datetime
    took: timedelta


_Steps = list[tuple[datetime, str | None]]  # when each was taken, and an answer's JSON


def _in_attempts(book: Gradebook) -> Condition:
    names = {
        activity_name(work.assignment.id, attempt.number, QUESTIONS)
        for works in book.works
        for work in works
        for attempt in work.attempts
    }
    students = [student.id for student in book.students]
    return EventRow.learner_id.in_(students) & EventRow.activity.in_(names)


def _read_steps(book: Gradebook) -> dict[tuple[str, str], _Steps]:
    """By student and activity. Answers stay as text until wanted, which takes far less memory."""
    data = case((EventRow.kind == ANSWER, cast(EventRow.data, Text)))
    query = (
        select(EventRow.learner_id, EventRow.activity, EventRow.at, data)
        .where(_in_attempts(book), EventRow.kind != HINT)
        .order_by(EventRow.learner_id, EventRow.activity, EventRow.position)
    )
    steps = defaultdict[tuple[str, str], _Steps](list)
    with book.room.school.database.reading() as session:
        for student, activity, at, text in session.bare.execute(query):
            steps[student, activity].append((at, text))
    return steps


def _timed(steps: _Steps) -> Iterator[tuple[str, datetime, timedelta]]:
    for (before, _), (at, text) in pairwise(steps):
        if text:
            yield text, at, at - before


def given_answers(book: Gradebook) -> Iterator[GivenAnswer]:
    """By assignment, student and attempt, and then in the order in which they were given."""
    steps = _read_steps(book)
    for assignment, works in zip(book.assignments, book.works, strict=True):
        for student, work in zip(book.students, works, strict=True):
            best = counted_attempt(work)
            for attempt in work.attempts:
                name = activity_name(assignment.id, attempt.number, QUESTIONS)
                results = {result.item: result for result in attempt.results}
                for text, at, took in _timed(steps.get((student.id, name), [])):
                    data = json.loads(text)
                    if result := results.get(data["item"]):  # or it came after the book was read
                        counted = attempt is best and result.item not in assignment.voided
                        who = assignment, student, attempt.number, counted, result
                        question = parse_question(data["question"])
                        said = data["answer"], data["right_answers"]
                        yield GivenAnswer(*who, question, *said, at, took)


class WrongAnswer(NamedTuple):
    students: int
    example: Answered


def wrong_answers(book: Gradebook, items: Collection[int]) -> dict[int, list[WrongAnswer]]:
    """To these written questions of a book of one assignment, in any attempt, the commonest first.

    0,5 and 1/2 are one answer, but the same number given to two variants is two.
    """
    query = (
        select(EventRow.learner_id, EventRow.data)
        .where(_in_attempts(book), EventRow.kind == ANSWER)
        .where(EventRow.data["item"].as_integer().in_(items))
        .where(~EventRow.data["correct"].as_boolean())
        .order_by(EventRow.at, EventRow.learner_id)
    )
    with book.room.school.database.reading() as session:
        rows = session.bare.execute(query).all() if items else []
    given = {item: defaultdict[object, dict[str, Answered]](dict) for item in items}
    for student, data in rows:
        if typed := data["answer"]:
            done = parse_answer(data)
            written = done.question.wording
            value = typed if written.options else typed_value(written, typed)
            given[data["item"]][variant_of(done.question), value].setdefault(student, done)
    return {
        item: [
            WrongAnswer(len(who), next(iter(who.values())))
            for who in sorted(answers.values(), key=len, reverse=True)
        ]
        for item, answers in given.items()
    }


def variant_of(question: Question) -> object:
    """Equal for two students who had the same values, in whatever order their options came."""
    return question.wording.text, question.wording.answer, question.hands
