"""The commonest mistakes in a quiz and errors in hands: their lists, and one to project."""

from collections.abc import Sequence

from tutor.art.scene import Picture
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage, class_play
from tutor.classroom.assignments.pages.labels import NONE_YET
from tutor.classroom.assignments.pages.past_attempt import draw_hand, unanswered
from tutor.classroom.assignments.pages.plain_question import choices, plain_prompt, situation
from tutor.classroom.assignments.service.gradebook import (
    ClassPlay,
    CommonMistake,
    Gradebook,
    common_mistakes,
)
from tutor.classroom.classes.pages.classes import headcount
from tutor.coach.error_kinds import ERROR_KINDS
from tutor.course.model.lessons import SKILLS
from tutor.engine.cards import Card
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.quiz import Answered
from tutor.questions.model.replies import Arrange, Choose, Reply
from tutor.questions.widgets import question
from tutor.questions.widgets.question import feedback
from tutor.review.model.judged_hand import Scorecard, accuracy
from tutor.review.model.trends import commonest_errors
from tutor.review.service.stored_reviews import read_reviews
from tutor.review.widgets import verdicts
from tutor.store.errors import found
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.forms import link, static_widget
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, picture

_ERRORS = tr("Commonest errors")
_SHOWN = 5  # of the commonest


def _made_by(mistake: CommonMistake) -> Message:
    skill = SKILLS[mistake.example.question.skill].title
    return joined(headcount(mistake.students), skill, by=" · ")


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


def mistake_list(book: Gradebook, url: str) -> list[Node]:
    """The commonest mistakes in the quiz at `url`, each with an example and a way to project it."""
    rows = []
    for mistake in common_mistakes(book, _SHOWN):
        if done := mistake.example.answered:
            title = el("b", KINDS[done.question.kind].title)
            project = link(tr("Project"), f"{url}/mistakes/{mistake.key}", "primary")
            heading = el(".item", el("p", title, el("small", _made_by(mistake))), project)
            rows.append(el(".mistake", heading, _example(done), data_key=mistake.key))
    return [el("h2", tr("Commonest mistakes")), *(rows or [NONE_YET])]


def error_list(play: ClassPlay, url: str | None = None) -> list[Node]:
    """A class's commonest errors. With an assignment's `url`, each can be projected."""
    rows = []
    for kind, students, times, _ in play.common_errors()[:_SHOWN]:
        made = headcount(students), trn("{n} time", "{n} times", times)
        words = el("span", el("small", joined(*made, by=" · ")), ERROR_KINDS[kind])
        project = el("span.standing.todo", tr("Project"))
        linked = el("a.task", words, project, href=f"{url}/errors/{kind}")
        rows.append(linked if url else el("p.task", words))
    return [el("h2", _ERRORS), *(rows or [NONE_YET])]


def own_errors(scorecards: Sequence[Scorecard]) -> list[Node]:
    rows = [
        el("li", el("span", ERROR_KINDS[kind]), el("b", f"×{times}"))
        for kind, times in commonest_errors(scorecards)[:_SHOWN]
    ]
    none = tr("No decisions of their own") if accuracy(scorecards) is None else tr("No errors")
    return [
        el("h2", _ERRORS),
        static_widget(el("ol.ranking", rows)) if rows else el("p.quiet", none),
    ]


def _projected(page: AssignmentPage, title: Message, body: Node) -> Node:
    stage = el(".stage.one-mistake", static_widget(el("h2", title, aria_hidden=True), body))
    return page.screen((page.assignment.title, page.url), title, stage)


def _reveal(answer: Node) -> Node:
    return el("details.reveal", el("summary", tr("Show the mistake")), answer)


class ProjectedMistakePage(AssignmentPage):
    """One student's mistake, without their name, large enough for the back row."""

    def draw(self) -> Node:
        made = common_mistakes(self.read_book(), 1, self.request.params["mistake"])
        done = found(made[0].example.answered if made else None)
        answer = el(".stack", question.answered(done.question, done.grade), feedback(done.grade))
        body = el(".box.stack", unanswered(done.question), _reveal(answer))
        return _projected(self, _made_by(made[0]), body)


class ProjectedErrorPage(AssignmentPage):
    """The position of one student's error, without their name, for the class to think about."""

    def draw(self) -> Node:
        errors = class_play(self, self.read_book()).common_errors()
        examples = {error.kind: error.example for error in errors}
        student, name, at = found(examples.get(self.request.params["lapse"]))
        review = found(read_reviews(self.school.learner(student), [name]).get(name))
        table, story = draw_hand(review.view(at), score=True)
        answer = _reveal(verdicts.error_box(review, review.decision(at), self.lang))
        body = el(".game", table, el(".stack", story, answer))
        return _projected(self, tr("What would you do here?"), body)
