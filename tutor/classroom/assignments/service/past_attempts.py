"""An attempt as it was: its questions and answers, its hands as first played, their verdicts."""

from typing import NamedTuple

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import (
    HANDS,
    HINT,
    QUESTIONS,
    Attempt,
    activity_name,
)
from tutor.coach.advice import Coach
from tutor.engine.view import View
from tutor.learners.event_log import Entry, history, split_rounds
from tutor.learners.learner import Learner
from tutor.match.model.log import parse_log
from tutor.match.model.played_hand import PlayedHand
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import Answered
from tutor.questions.service import ANSWER, parse_answer
from tutor.review.model.judged_hand import HandReview
from tutor.review.service.stored_reviews import Judging, read_reviews
from tutor.store.models import AssignmentRow
from tutor.store.session import Session


class AskedQuestion(NamedTuple):
    question: Question
    answered: Answered | None
    hinted: bool
    lang: str


class PastAttempt(NamedTuple):
    questions: list[AskedQuestion]
    hands: dict[int, View]  # by their place among the hands
    plays: dict[int, PlayedHand]  # of those that were finished


def _questions(entries: list[Entry]) -> list[AskedQuestion]:
    if not entries:
        return []
    setup = entries[0].data
    answers = {data["item"]: data for kind, data in entries if kind == ANSWER}
    return [
        AskedQuestion(
            parse_question(question),
            parse_answer(answers[item]) if item in answers else None,
            Entry(HINT, {"item": item}) in entries,
            answers.get(item, setup)["lang"],
        )
        for item, question in enumerate(setup["questions"])
    ]


def read_past_attempt(learner: Learner, assignment: str, number: int) -> PastAttempt:
    questions, hands = (activity_name(assignment, number, part) for part in (QUESTIONS, HANDS))
    with learner.database.reading() as session:
        found = history(session, learner.id, [questions, hands])
    past = PastAttempt(_questions(found[questions]), {}, {})
    for entries in split_rounds(found[hands]):
        log = parse_log(entries)
        index, chair = log.start.index or 0, log.start.learner or 0
        for played in log.played(chair):
            past.plays.setdefault(index, played)
            past.hands.setdefault(index, played.view(len(played.hand.actions)))
        past.hands.setdefault(index, log.view(chair))
    return past


def judged_deals(
    learner: Learner, assignment: Assignment, attempt: Attempt
) -> dict[int, HandReview]:
    """The reviews of an attempt's deals, by their place, as far as they have been judged."""
    names = [
        assigned_name(assignment.id, attempt.number, i)
        for i in range(len(assignment.content.deals))
    ]
    found = read_reviews(learner, names)
    return {index: found[name] for index, name in enumerate(names) if name in found}


def assigned_name(assignment: str, number: int, index: int) -> str:
    """The activity that stores the review of one assigned deal."""
    return activity_name(assignment, number, f"review/{index}")


class AttemptJudging(Judging):
    """Judges the first play of each finished deal of an attempt, for the teacher to see."""

    def __init__(self, learner: Learner, coach: Coach, assignment: str, number: int) -> None:
        self._assignment = assignment
        plays = read_past_attempt(learner, assignment, number).plays
        hands = {assigned_name(assignment, number, index): play for index, play in plays.items()}
        super().__init__(learner, coach, hands)

    def _belongs(self, session: Session) -> bool:
        return bool(session.lock(AssignmentRow, AssignmentRow.id == self._assignment, shared=True))
