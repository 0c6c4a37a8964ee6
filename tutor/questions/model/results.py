"""Answers as plain records, for a notebook to observe or to put in a data frame."""

from typing import TypedDict

from tutor.questions.model.kinds import kind_of
from tutor.questions.model.quiz import Answered
from tutor.questions.model.written import NUMBER, answer_words
from tutor.text.messages import say


class AnswerResult(TypedDict):
    """One answer. While its solution is withheld, the last three are None."""

    question: int  # from 1
    kind: str
    text: str
    answer: str | None  # None for "I don't know"
    right_answer: str | None
    correct: bool | None
    mistake: str | None


def result_of(done: Answered, number: int, lang: str, shown: bool = True) -> AnswerResult:
    question, grade = done.question, done.grade
    right = " | ".join(map(str, grade.right_answers))
    if question.kind == NUMBER:
        right = say(answer_words(question.wording), lang)
    return {
        "question": number,
        "kind": question.kind,
        "text": say(kind_of(question.kind).prompt(question).text, lang),
        "answer": str(grade.answer) or None,
        "right_answer": right if shown else None,
        "correct": done.correct if shown else None,
        "mistake": (grade.mistake and grade.mistake.name) or None if shown else None,
    }
