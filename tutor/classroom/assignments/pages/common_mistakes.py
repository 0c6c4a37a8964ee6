"""The commonest mistakes in a quiz, each with a question that it was made on."""

from collections.abc import Sequence

from tutor.art.scene import Picture
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.past_attempt import unanswered
from tutor.classroom.assignments.pages.plain_question import choices, plain_prompt, situation
from tutor.classroom.assignments.service.gradebook import (
    CommonMistake,
    Gradebook,
    common_mistakes,
    read_gradebook,
)
from tutor.course.model.lessons import SKILLS
from tutor.engine.cards import Card
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import Answered
from tutor.questions.model.replies import Arrange, Choose, Reply
from tutor.questions.widgets import question
from tutor.questions.widgets.question import feedback
from tutor.store.errors import NotFoundError
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.forms import link
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, picture

_MISTAKES = 5


def _made_by(mistake: CommonMistake) -> Message:
    skill = SKILLS[mistake.example.question.skill].title
    return joined(trn("{n} student", "{n} students", mistake.students), skill, by=" · ")


def _drawn(shown: Card | Picture) -> Node:
    return picture(shown) if isinstance(shown, Picture) else card(shown)


def _answers(label: Message, reply: Reply, values: Sequence[str]) -> Node:
    parts: list[Card | Message | str]
    if isinstance(reply, Arrange):
        parts = [*map(Card, values[0].split())]
    else:
        parts = [choices(reply).get(value, value) for value in values]
    shown = [card(part) if isinstance(part, Card) else el("b", part) for part in parts]
    return el("p", el("small", label), shown)


def _example(done: Answered) -> list[Node | None]:
    """The feedback speaks of one student's cards, so it makes sense only beside them."""
    prompt, grade = plain_prompt(done.question), done.grade
    reply = prompt.reply
    offered = [*map(card, reply.cards)] if isinstance(reply, Choose) else []
    told = grade.mistake and tr("Its feedback: “{feedback}”", feedback=grade.mistake.text)
    return [
        el("p", tr("For example, one was asked: “{question}”", question=prompt.text)),
        *situation(prompt.scene, _drawn),
        el("p", offered) if offered else None,
        el(
            ".compared",
            _answers(tr("Their answer"), reply, [grade.answer]),
            _answers(tr("Right answer"), reply, grade.right_answers),
        ),
        el("p.fine", told),
    ]


def mistake_list(book: Gradebook, work_url: str) -> list[Node]:
    rows = []
    for mistake in common_mistakes(book, _MISTAKES):
        if done := mistake.example.answered:
            title = el("b", KINDS[done.question.kind].title)
            project = link(tr("Project"), f"{work_url}/mistakes/{mistake.key}", "primary")
            heading = el(".item", el("p", title, el("small", _made_by(mistake))), project)
            rows.append(el(".mistake", heading, _example(done), data_key=mistake.key))
    return [el("h2", tr("Commonest mistakes")), *(rows or [el("p.quiet", tr("None yet."))])]


class ProjectedMistakePage(AssignmentPage):
    """One student's mistake, without their name, large enough for the back row."""

    def draw(self) -> Node:
        book = read_gradebook(self.room, [self.assignment.id])
        found = common_mistakes(book, 1, self.request.params["mistake"]) if book.works else []
        if not found or not (done := found[0].example.answered):
            raise NotFoundError
        wrong = [*question.answered(done.question, done.grade), feedback(done.grade)]
        answer = el("details.reveal", el("summary", tr("Show the mistake")), el(".stack", wrong))
        return self.projected(
            _made_by(found[0]), el(".box.stack", unanswered(done.question), answer)
        )
