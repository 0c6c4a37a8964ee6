"""A teacher's own questions: everything that can soundly be asked about a chosen position."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from tutor.course.model.lessons import LESSONS
from tutor.engine.calls import Call
from tutor.engine.errors import TrucoError
from tutor.engine.rules import Rules
from tutor.questions.model.question import Kind, Question, Situation

_DIFFICULTY = 2  # at 1, a scene marks who won each trick
_KINDS = sorted(
    (kind for chapter in LESSONS.values() for kind in chapter.kinds),
    key=lambda k: not k.offered_first,
)


def _about_play(position: Situation, rules: Rules) -> Iterator[tuple[Kind, Situation]]:
    if position.hand(rules).table.setup.flors:
        return
    if Call.FALTA_ENVIDO not in position.actions[:-1] or Call.QUIERO not in position.actions:
        # Their scenes show no score, so their answers must not depend on it.
        level = position._replace(score=(0, 0))
        hand = level.hand(rules)
        for kind in _KINDS:
            if kind.suits_play(hand, level.seat) and not hand.table.match_over:
                yield kind, level
    for kind in _KINDS:
        if asked := kind.from_deal(position, rules):
            yield kind, asked


def questions_about(position: Situation, rules: Rules) -> list[Question]:
    """Every such question. A seat may hold fewer than three cards, before any play or call."""
    hands, seat = position.hands, position.seat
    found = list(_about_play(position, rules)) if all(len(cards) == 3 for cards in hands) else []
    for kind in _KINDS:
        if asked := kind.from_cards(hands[seat], hands[1 - seat], rules):
            found.append((kind, Situation(asked)))
    return [Question(kind.id, kind.skill, _DIFFICULTY, rules, *at) for kind, at in found]


def under(question: Question, rules: Rules) -> Question | None:
    """The same question under other house rules, if it can still be asked."""
    if question.written:
        return question
    wanted = replace(question, rules=rules)
    first, second, *_ = *question.hands, ()
    for hands in ((first, second), (second, first)):  # a kind may put the rival's cards first
        position = Situation(hands, question.actions, question.seat, question.score)
        with suppress(TrucoError):
            if wanted in questions_about(position, rules):
                return wanted
    return None
