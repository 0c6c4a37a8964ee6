"""Answers to any question."""

from tutor.questions.model.kinds import KINDS
from tutor.study.model.targeted_questions import possible_answers as all_answers


def wrong_answers(question):
    right = KINDS[question.kind].solve(question)
    return [answer for answer in all_answers(question) if answer not in right]
