"""One row of the file of answers. Its fields are the columns, named alike in every language."""

from typing import NamedTuple


class AnswerRow(NamedTuple):
    student: str  # as in the files of marks, where namesakes are numbered
    assignment: str
    attempt: int
    counted: bool  # towards the mark: its attempt is the one that counts, and it is not void
    quiz: str  # its name, in a teacher's notebook
    item: int  # the question's number in its assignment
    question: str  # the same for every student, whatever their cards or values
    kind: str
    skill: str
    text: str  # as this student was asked
    cards: str  # those that they were shown
    play: str  # the cards played and the calls made before the question
    answer: str
    number: float | None  # the answer's value, if it was typed as one
    right_answer: str
    correct: bool
    mistake: str  # its id; in a written question, the wrong answer in one spelling
    feedback: str  # what they were told of the mistake
    hint: bool
    time: str  # by the class's clock
    seconds: float  # since their last step in the attempt


COLUMNS = AnswerRow._fields
