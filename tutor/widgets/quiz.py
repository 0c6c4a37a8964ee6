"""Quizzes: a marked round with a result, and an endless drill of one kind."""

from collections.abc import Sequence

from tutor.course.kinds import KINDS
from tutor.course.quiz import Answered, draw_questions
from tutor.course.quiz import Quiz as Round
from tutor.course.replies import UnreadableError
from tutor.engine.cards import Card, Cards
from tutor.text.messages import Message, joined, tr
from tutor.widgets import question
from tutor.widgets.context import Context
from tutor.widgets.html import Node, el
from tutor.widgets.panel import Panel
from tutor.widgets.pieces import button, feedback, spoken_feedback


class Quiz(Panel):
    def __init__(self, context: Context, kinds: Sequence[str], length: int) -> None:
        self.context, self._kinds, self._length = context, kinds, length
        self._start()
        super().__init__(context)

    def _start(self) -> None:
        self._seed = self.context.next_seed()
        self.round = Round(
            draw_questions(self._kinds, self._seed, self.context.rules, self._length)
        )
        self._index = 0  # the question on show; one past the last is the result
        self._order: Cards = ()
        self._problem: Message | None = None

    def follow_rules(self) -> None:
        done = len(self.round.answers)
        fresh = draw_questions(self._kinds, self._seed, self.context.rules, self._length)
        self.round.questions = [*self.round.questions[:done], *fresh[done:]]
        self._order = ()
        self.advance()

    def on_answer(self, text: str) -> Message:
        try:
            answered = self.round.answer(text)
        except UnreadableError as error:
            self._problem = error.message
            return error.message
        self._order, self._problem = (), None
        self.advance()
        return spoken_feedback(answered.grade)

    def on_arrange(self, name: str) -> Message:
        face = Card(name)
        if face in self._order:
            self._order = tuple(other for other in self._order if other != face)
        else:
            self._order += (face,)
        return joined(*self._order, by=", ")

    def on_clear(self, _value: str) -> None:
        self._order = ()

    def on_next(self, _value: str) -> None:
        self._index += 1
        self.advance()

    def on_again(self, _value: str) -> None:
        self._start()
        self.advance()

    def draw(self) -> Node:
        body = self._result() if self._index == self._length else self._question()
        key = f"{self._index}"
        return el(".box.quiz", self._header(), el(".stack", body, data_key=key, data_reveal=True))

    def _question(self) -> list[Node | None]:
        current = self.round.questions[self._index]
        if self._index == len(self.round.answers):
            return question.asked(current, self._order, self._problem)
        grade = self.round.answers[self._index].grade
        onward = button(self._next_label(), "next", style="primary", data_focus=True)
        return [*question.answered(current, grade), feedback(grade, onward)]

    def _next_label(self) -> Message:
        return tr("See the result") if self.round.finished else tr("Next question")

    def _header(self) -> Node:
        marks = ["right" if answered.grade.correct else "wrong" for answered in self.round.answers]
        marks += ["open"] * (self._length - len(marks))
        signs = {"right": "✓", "wrong": "✗", "open": ""}
        where = tr("Question {n} of {total}", n=self._index + 1, total=self._length)
        tally = tr("{right} right so far", right=self.round.right)
        dots = [el(f"span.{mark}", signs[mark]) for mark in marks]
        return el(
            ".progress",
            el("p.eyebrow", tr("Your result") if self._index == self._length else where),
            el(".dots", dots, role="img", aria_label=tally),
        )

    def _result(self) -> list[Node | None]:
        right = self.round.right
        if right == self._length:
            verdict = tr("Perfect. You could teach this at the table.")
        elif right >= 0.7 * self._length:
            verdict = tr("Nearly there. Look over what slipped, then carry on.")
        else:
            verdict = tr("Worth another round: the questions will be new.")
        score = tr("{part} of {whole}", part=right, whole=self._length)
        missed = [_review(done) for done in self.round.answers if not done.grade.correct]
        return [
            el(".result", el("p.big", score), el("p", verdict), tabindex=-1, data_focus=True),
            *missed,
            button(tr("New questions"), "again", style="primary"),
        ]


def _review(done: Answered) -> Node:
    return el(
        "details.review",
        el("summary", "✗ ", KINDS[done.question.kind].title),
        el(".stack", question.answered(done.question, done.grade), feedback(done.grade)),
    )


class Drill(Quiz):
    """Questions that go on for as long as the learner likes, with no result."""

    _ROUND = 6

    def __init__(self, context: Context, kinds: Sequence[str]) -> None:
        super().__init__(context, kinds, self._ROUND)

    def on_next(self, value: str) -> None:
        if self.round.finished:
            self.on_again(value)
        else:
            super().on_next(value)

    def _next_label(self) -> Message:
        return tr("Try another")

    def _header(self) -> Node:
        return el("p.eyebrow", tr("Try it"))
