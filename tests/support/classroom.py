"""A class, made and worked through the school's own functions."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from secrets import token_hex
from unittest.mock import patch

from argon2 import PasswordHasher

from tests.support.answering import wrong_answers
from tests.support.app.clients import Visitor
from tests.support.dumps import every_row
from tutor.classroom.accounts import service as invitations
from tutor.classroom.accounts.model import Person
from tutor.classroom.accounts.service import find_account, sign_in_teacher
from tutor.classroom.assignments.model.assignment import AssignmentSettings
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service.assigned_questions import AssignedQuestions
from tutor.classroom.assignments.service.assignments import assign, find_assignment
from tutor.classroom.assignments.service.attempts import (
    QUESTIONS,
    AttemptJournal,
    start_attempt,
)
from tutor.classroom.assignments.service.student_work import one_work
from tutor.classroom.classes.model import MarkScale
from tutor.classroom.classes.service import create_class, open_class, slip_code, students_of
from tutor.classroom.roster.service import import_people
from tutor.engine import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import Slot, fill_slots, slots_for
from tutor.store.models import BaseRow

PASSWORD = "quiero vale cuatro"
ZONE = "America/Argentina/Buenos_Aires"
FOUR = AssignmentContent(Rules(), tuple(slots_for(["count", "which_wins"], 4)))
_OWN = fill_slots(FOUR.slots, "own", FOUR.rules)[3]
WITH_OWN = replace(FOUR, slots=(*FOUR.slots[:3], Slot(_OWN.kind, _OWN.difficulty, _OWN)))


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 8, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def at(self, minutes):
        return self.now + timedelta(minutes=minutes)

    def wait(self, minutes):
        self.now = self.at(minutes)


# Argon2 is slow on purpose, and these teachers all have one password: it is hashed in full, once.
_hash_once = cache(PasswordHasher.hash)


def new_teacher(school, name):
    with patch.object(PasswordHasher, "hash", _hash_once):
        key = invitations.register(school, invitations.new_invitation(school), name, PASSWORD)
    return find_account(school, sign_in_teacher(school, key, own_device=True))


class Class:
    def __init__(self, school, names=("Ana", "Beto", "Cora"), login=None):
        self.school, self.login = school, login or token_hex(16)
        self.teacher = new_teacher(school, self.login)
        key = create_class(school, self.teacher, "request", "3B", ZONE, MarkScale.TEN)
        self.room = open_class(school, self.teacher, key)
        import_people(self.room, [Person(name) for name in names])
        self.students = students_of(self.room)
        self.url = f"/teacher/classes/{key}"

    def assign(self, content=FOUR, title="Quiz", **settings):
        return find_assignment(
            self.room,
            assign(self.room, token_hex(16), content, AssignmentSettings(title, **settings)),
        )

    def work(self, student, assignment):
        return one_work(self.school.learner(student.id), assignment.id)

    def start(self, student, assignment):
        """Returns the number of the attempt that is then under way."""
        number = len(self.work(student, assignment).attempts) + 1
        start_attempt(self.school.learner(student.id), assignment.id, number)
        return self.work(student, assignment).under_way.number

    def journal(self, student, assignment, part=QUESTIONS):
        number = self.start(student, assignment)
        return AttemptJournal(self.school.learner(student.id), assignment.id, number, part)

    def sit(self, student, assignment, answers="", lang="en"):
        """Start or go on with an attempt. In `answers`, + is a right one and - a wrong one."""
        questions = AssignedQuestions(self.journal(student, assignment), lang)
        questions.load(Rules())
        answer(questions, answers)
        return questions


def answer(questions, signs):
    for sign in signs:
        question = questions.questions[len(questions.answers)]
        right = KINDS[question.kind].solve(question)
        questions.answer(right[0] if sign == "+" else wrong_answers(question)[0])
        if questions.index < len(questions.answers):
            questions.go_on()


async def teacher_of(app, group):
    visitor = Visitor(app.url)
    response = await visitor.do("/teacher/sign-in", "sign_in", login=group.login, password=PASSWORD)
    assert response.code == 303
    return visitor


async def student_of(app, group, index=0, visitor=None):
    visitor = visitor or Visitor(app.url)
    response = await visitor.do("/join", "join", code=slip_code(group.room, group.students[index]))
    assert response.code == 303
    return visitor


def stored_text(school):
    """Every row of the store, as text."""
    return repr(every_row(school.database, BaseRow.metadata.sorted_tables))
