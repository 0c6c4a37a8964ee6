"""A class, made and worked through the school's own functions."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from unittest.mock import patch
from uuid import uuid4

from argon2 import PasswordHasher

from tests.answering import wrong_answers
from tutor.course.kinds import KINDS
from tutor.course.plans import Plan
from tutor.course.quiz import Slot, fill_slots, slots_for
from tutor.engine import Rules
from tutor.school import teachers
from tutor.school.assigned import AssignedQuestions
from tutor.school.assignments import assign, find_assignment
from tutor.school.attempts import QUESTIONS, AttemptJournal, one_work, start_attempt
from tutor.school.classes import create_class, open_class
from tutor.school.importing import import_people
from tutor.school.marks import Scale
from tutor.school.roster.person import Person
from tutor.school.sign_ins import find_account, sign_in_teacher
from tutor.school.students import students_of
from tutor.school.work import Terms

PASSWORD = "quiero vale cuatro"
ZONE = "America/Argentina/Buenos_Aires"
FOUR = Plan(Rules(), tuple(slots_for(["count", "which_wins"], 4)))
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
        key = teachers.register(school, teachers.new_invitation(school), name, PASSWORD)
    return find_account(school, sign_in_teacher(school, key, own_device=True))


class Class:
    def __init__(self, school, names=("Ana", "Beto", "Cora"), login=None):
        self.school, self.login = school, login or uuid4().hex
        self.teacher = new_teacher(school, self.login)
        key = create_class(school, self.teacher, "request", "3B", ZONE, Scale.TEN)
        self.room = open_class(school, self.teacher, key)
        import_people(self.room, [Person(name) for name in names])
        self.students = students_of(self.room)
        self.url = f"/teacher/classes/{key}"

    def assign(self, plan=FOUR, title="Quiz", **terms):
        return find_assignment(
            self.room, assign(self.room, uuid4().hex, plan, Terms(title, **terms))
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
