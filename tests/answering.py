"""Answers to any question."""

from itertools import permutations

from tutor.course.kinds import KINDS
from tutor.course.replies import Arrange, Choose


def all_answers(question):
    reply = KINDS[question.kind].prompt(question).reply
    if isinstance(reply, Arrange):
        return [" ".join(order) for order in permutations(reply.cards)]
    others = reply.cards if isinstance(reply, Choose) else map(str, range(46))
    return [*others, *dict(reply.options)]


def wrong_answers(question):
    right = KINDS[question.kind].solve(question)
    return [answer for answer in all_answers(question) if answer not in right]
