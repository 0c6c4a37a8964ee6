"""Questions of any kind, and answers to them."""

from itertools import combinations, product
from random import Random

from tutor.engine import Hand, Rules
from tutor.engine.calls import parse_actions
from tutor.engine.cards import parse_cards
from tutor.engine.counting import is_flor
from tutor.engine.rules import CHOICES
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES, Question
from tutor.study.model.targeted_questions import possible_answers as all_answers


def wrong_answers(question):
    right = KINDS[question.kind].solve(question)
    return [answer for answer in all_answers(question) if answer not in right]


ALL_RULES = [Rules(*values) for values in product(*CHOICES.values())]
DEAL = ("7c 6c 4e", "5o 4o 12b")
FALTA = "envido falta_envido quiero"


def questions(kind, count=60):
    for seed in range(count):
        rules = ALL_RULES[seed * 7 % len(ALL_RULES)]
        yield KINDS[kind].generate(Random(seed), rules, DIFFICULTIES[seed // 2 % 3])


def asked(kind, *hands, actions="", seat=0, score=(0, 0), **rules):
    cards = tuple(map(parse_cards, hands))
    return Question(kind, "", 1, Rules(**rules), cards, parse_actions(actions), seat, score)


def worlds(question):
    """The asked position with every holding that the rival could have."""
    view, rival = question.view(), 1 - question.seat
    down = view.table.tricks.played_by(rival)
    for rest in combinations(view.unseen, 3 - len(down)):
        hands = (view.dealt, down + rest) if rival else (down + rest, view.dealt)
        if not (question.rules.flor and is_flor(down + rest)):
            yield Hand.from_cards(hands, question.rules, question.score).play_all(question.actions)
