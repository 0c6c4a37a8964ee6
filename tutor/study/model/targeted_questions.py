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
from tutor.study.model.mastery import Evidence

WINS_TO_BEAT = 2  # right answers to questions aimed at it, with no relapse between
_OUTGROWN = 8  # right answers in a row to its kind, aimed or not
_TRIES = 40
_NUMBERS = [str(number) for number in range(46)]  # up to two figures counted as printed, and more


class Slip(NamedTuple):
    """A misconception that is not beaten yet."""

    kind: str
    name: str
    difficulty: int  # at which it last showed
    wins: int = 0


def slips_after(
    answers: Iterable[Evidence], earlier: Sequence[Slip], runs: Mapping[str, int]
) -> tuple[list[Slip], dict[str, int]]:
    """The open slips, the latest first, and each kind's run of right answers."""
    slips, streaks = {(slip.kind, slip.name): slip for slip in reversed(earlier)}, dict(runs)
    for answer in answers:
        kind = answer.kind
        streaks[kind] = streaks.get(kind, 0) + 1 if answer.correct else 0
        if answer.mistake and not answer.correct:
            slips.pop((kind, answer.mistake), None)
            slips[kind, answer.mistake] = Slip(kind, answer.mistake, answer.difficulty)
        elif streaks[kind] == _OUTGROWN:
            slips = {key: slip for key, slip in slips.items() if slip.kind != kind}
        elif answer.correct and answer.aim and (slip := slips.get((kind, answer.aim))):
            slips[kind, slip.name] = slip._replace(wins=slip.wins + 1)
    return [slip for slip in reversed(slips.values()) if slip.wins < WINS_TO_BEAT], streaks


def possible_answers(question: Question) -> list[str]:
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
    slip: Slip, rng: Random, rules: Rules, unlike: Sequence[Question] = ()
) -> Question | None:
    """None if the search fails, as when the house rules no longer allow that mistake."""
    taken = [question.identity for question in unlike]
    # A kind with few questions may have no other like it at that difficulty.
    levels = sorted(DIFFICULTIES, key=lambda level: abs(level - slip.difficulty))
    tries = (KINDS[slip.kind].generate(rng, rules, n) for n in levels for _ in range(_TRIES))
    return next((q for q in tries if q.identity not in taken and exposes(q, slip.name)), None)


def aim_round(
    questions: Sequence[Question], slips: Sequence[Slip], rng: Random, rules: Rules
) -> list[Drawn]:
    """Up to half of them give way, each to one on its own skill that is aimed at a slip."""
    drawn = [Drawn(question) for question in questions]
    searches = (len(drawn) + 1) // 2
    for slip in slips:
        skill = KINDS[slip.kind].skill
        free = [i for i, one in enumerate(drawn) if one.question.skill == skill and not one.aim]
        if not free or not searches:
            continue
        searches -= 1
        if question := aimed_question(slip, rng, rules, [one.question for one in drawn]):
            place = min(free, key=lambda i: drawn[i].question.kind != slip.kind)
            drawn[place] = Drawn(question, slip.name)
    return drawn
