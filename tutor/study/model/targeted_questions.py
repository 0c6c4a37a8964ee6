"""A learner's open mistakes, and new questions on which each would give a wrong answer."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from tutor.engine.rules import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES, Question
from tutor.questions.model.quiz import Drawn
from tutor.questions.model.replies import Arrange, Choose
from tutor.study.model.mastery import PastAnswer

WINS_TO_BEAT = 2  # right answers to questions aimed at it, with no relapse between
_OUTGROWN = 8  # right answers in a row to its kind, aimed or not
_TRIES = 40
_NUMBERS = [str(number) for number in range(46)]  # up to two figures counted as printed, and more


class OpenMistake(NamedTuple):
    """A misconception that is not beaten yet."""

    kind: str
    name: str
    difficulty: int  # at which it last showed
    wins: int = 0


def mistakes_after(
    answers: Iterable[PastAnswer], earlier: Sequence[OpenMistake], runs: Mapping[str, int]
) -> tuple[list[OpenMistake], dict[str, int]]:
    """The open mistakes, the latest first, and each kind's run of right answers."""
    mistakes, streaks = {(m.kind, m.name): m for m in reversed(earlier)}, dict(runs)
    for answer in answers:
        kind = answer.kind
        streaks[kind] = streaks.get(kind, 0) + 1 if answer.correct else 0
        if answer.mistake and not answer.correct:
            mistakes.pop((kind, answer.mistake), None)
            mistakes[kind, answer.mistake] = OpenMistake(kind, answer.mistake, answer.difficulty)
        elif streaks[kind] == _OUTGROWN:
            mistakes = {key: m for key, m in mistakes.items() if m.kind != kind}
        elif answer.correct and answer.aim and (mistake := mistakes.get((kind, answer.aim))):
            mistakes[kind, mistake.name] = mistake._replace(wins=mistake.wins + 1)
    return [m for m in reversed(mistakes.values()) if m.wins < WINS_TO_BEAT], streaks


def possible_answers(question: Question) -> list[str]:
    """Every answer that could be given to a question, right or wrong."""
    reply = KINDS[question.kind].prompt(question).reply
    if isinstance(reply, Arrange):
        return [" ".join(order) for order in permutations(reply.cards)]
    return [*(reply.cards if isinstance(reply, Choose) else _NUMBERS), *dict(reply.options)]


def exposes(question: Question, mistake: str) -> bool:
    """Whether that misconception leads to one of its wrong answers."""
    kind = KINDS[question.kind]
    right = kind.solve(question)
    wrong = (answer for answer in possible_answers(question) if answer not in right)
    return any(kind.diagnose(question, answer).name == mistake for answer in wrong)


def aimed_question(
    mistake: OpenMistake, rng: Random, rules: Rules, unlike: Sequence[Question] = ()
) -> Question | None:
    """A question that exposes the mistake, or None if the house rules no longer allow one."""
    taken = [question.identity for question in unlike]
    # A kind with few questions may have no other like it at that difficulty.
    levels = sorted(DIFFICULTIES, key=lambda level: abs(level - mistake.difficulty))
    tries = (KINDS[mistake.kind].generate(rng, rules, n) for n in levels for _ in range(_TRIES))
    return next((q for q in tries if q.identity not in taken and exposes(q, mistake.name)), None)


def aim_round(
    questions: Sequence[Question], mistakes: Sequence[OpenMistake], rng: Random, rules: Rules
) -> list[Drawn]:
    """The round, with up to half its questions replaced by ones aimed at open mistakes."""
    drawn = [Drawn(question) for question in questions]
    searches = (len(drawn) + 1) // 2
    for mistake in mistakes:
        skill = KINDS[mistake.kind].skill
        free = [i for i, one in enumerate(drawn) if one.question.skill == skill and not one.aim]
        if not free or not searches:
            continue
        searches -= 1
        if question := aimed_question(mistake, rng, rules, [one.question for one in drawn]):
            place = min(free, key=lambda i: drawn[i].question.kind != mistake.kind)
            drawn[place] = Drawn(question, mistake.name)
    return drawn
