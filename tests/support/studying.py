"""Simulated learners, for the tests and the benchmark of the study pages."""

from random import Random

from tests.support.answering import all_answers, wrong_answers
from tutor.course.model.lessons import lessons_asked
from tutor.engine import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import guess_chance
from tutor.questions.model.replies import Number
from tutor.study.model.mastery import Belief
from tutor.study.model.placement import Probe, next_probe
from tutor.study.model.schedule import remembered

ASKED = [chapter.slug for chapter in lessons_asked(with_flor=False)]


def matchsticks(answers, placed=False):
    return Belief.at_first(placed).after(answers).sticks


def when_due(marks, today):
    return remembered(marks).on(today)


def right(question):
    return KINDS[question.kind].solve(question)[0]


def wrong(question):
    return wrong_answers(question)[0]


def guess(question, rng):
    """Any answer on offer. Of numbers, the small ones that Truco so often pays."""
    reply = KINDS[question.kind].prompt(question).reply
    numbers = ["1", "2", "3", "4", *dict(reply.options)] if isinstance(reply, Number) else None
    return rng.choice(numbers or all_answers(question))


def place(reply, seed, lessons=ASKED):
    """A whole placement quiz. `reply(lesson, question, rng)` is an answer, or None for none."""
    rng, probes = Random(seed), []
    while drawn := next_probe(lessons, probes, rng, Rules()):
        question, lesson = drawn.question, drawn.lesson
        correct = reply(lesson, question, rng) in KINDS[question.kind].solve(question)
        probes.append(Probe(lesson, question, correct, guess_chance(question)))
    return probes


def play_round(round_, reply=right):
    """Answer all that is left of a stored round."""
    while round_.index < len(round_.questions):
        round_.answer(reply(round_.questions[round_.index]))
        if round_.index < len(round_.answers):
            round_.go_on()
    return round_
