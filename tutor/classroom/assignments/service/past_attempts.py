"""An attempt as it was: what was asked, what was answered and how each hand was first played."""

from typing import NamedTuple

from tutor.classroom.assignments.service.attempts import HANDS, HINT, QUESTIONS, activity_name
from tutor.engine.view import View
from tutor.learners import event_log as queries
from tutor.learners.event_log import Entry, split_rounds
from tutor.learners.learner import Learner
from tutor.match.model.log import parse_log
from tutor.match.model.played_hand import PlayedHand
from tutor.questions.model.question import Question, parse_question
from tutor.questions.model.quiz import Answered
from tutor.questions.service.quizzes import ANSWER, parse_answer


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
    with learner.database.reading() as connection:
        found = queries.history(connection, learner.id, [questions, hands])
    review = PastAttempt(_questions(found[questions]), {}, {})
    for entries in split_rounds(found[hands]):
        log = parse_log(entries)
        index, chair = log.start.index or 0, log.start.learner or 0
        for played in log.played(chair):
            review.plays.setdefault(index, played)
            review.hands.setdefault(index, played.view(len(played.hand.actions)))
        review.hands.setdefault(index, log.view(chair))
    return review
