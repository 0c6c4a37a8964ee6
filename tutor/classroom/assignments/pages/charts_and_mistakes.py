"""How a class did: bar charts, its commonest mistakes and errors, and one of them projected."""

from collections.abc import Sequence

from tutor.classroom.assignments.model.marks import SKILL_TITLES, Share
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.labels import NONE_YET
from tutor.classroom.assignments.pages.past_attempt import draw_hand, unanswered
from tutor.classroom.assignments.pages.plain_question import choices, plain_prompt, situation
from tutor.classroom.assignments.service import gradebook
from tutor.classroom.assignments.service.class_answers import WrongAnswer, variant_of, wrong_answers
from tutor.classroom.assignments.service.gradebook import ClassPlay, Gradebook
from tutor.classroom.classes.pages import headcount
from tutor.coach.error_kinds import ERROR_KINDS
from tutor.engine.cards import Card
from tutor.questions.model.kinds import kind_of
from tutor.questions.model.quiz import Answered
from tutor.questions.model.replies import Arrange, Choose, Reply
from tutor.questions.model.written import answer_words
from tutor.questions.widgets import question
from tutor.review.model.judged_hand import Scorecard, accuracy
from tutor.review.model.trends import commonest_errors
from tutor.review.service.stored_reviews import read_reviews
from tutor.review.widgets import verdicts
from tutor.review.widgets.summary import ACCURACY, percentage
from tutor.store.errors import found
from tutor.text.messages import Message, joined, percent, tr, trn
from tutor.ui.forms import link, static_widget
from tutor.ui.html import Node, el
from tutor.ui.pieces import card

_ERRORS = tr("Commonest errors")
_SHOWN = 5  # of the commonest
_WEAKEST = 6  # students shown unfolded
_LOW_SHARE, _LOW_ACCURACY = 60, 70  # per cent, under which a bar stands out
_MEANING = tr(
    "How close the moves came to the coach's best, on average, without those that a hint showed. "
    "It is not the mark."
)


def _bar(label: object, figure: object, count: Message, width: float, low: int) -> Node:
    words = el("span.figure", figure and el("b", figure), " ", el("small", count))
    bar = el("span.bar", el("span", style=f"width:{width:.0f}%"))
    return el(".meter.low" if width < low else ".meter", el("", label), words, bar)


def share_bar(label: object, share: Share) -> Node:
    figure = percent(round(100 * share.earned), 100 * share.answered) if share.answered else None
    count = trn("{n} answer", "{n} answers", share.answered)
    return _bar(label, figure, count, 100 * (share.earned / (share.answered or 1)), _LOW_SHARE)


def skill_chart(book: Gradebook) -> list[Node]:
    """A class's right answers by skill, the weakest first."""
    shares = book.skill_shares()
    ranked = sorted(shares, key=lambda skill: shares[skill].earned / shares[skill].answered)
    bars = [share_bar(SKILL_TITLES[skill], shares[skill]) for skill in ranked]
    return [el("h2", tr("Right answers by skill")), *(bars or [NONE_YET])]


def _accuracy_bar(label: object, scorecards: Sequence[Scorecard]) -> Node:
    figure, hands = accuracy(scorecards), trn("{n} hand", "{n} hands", len(scorecards))
    return _bar(label, percentage(figure), hands, figure or 0, _LOW_ACCURACY)


def _still_judging(hands: int) -> Node | None:
    text = trn("{n} hand is still being judged.", "{n} hands are still being judged.", hands)
    return el("p.coach", text) if hands else None


def accuracy_chart(book: Gradebook, play: ClassPlay, everyone: bool) -> list[Node | None]:
    """A class's accuracy, and its weakest students'. A live page would keep folding the rest."""
    figures = {student.id: accuracy(play.of(student.id)) for student in book.students}
    judged = (student for student in book.students if figures[student.id] is not None)
    ranked = sorted(judged, key=lambda student: figures[student.id] or 0)
    bars = [_accuracy_bar(student.person.shown, play.of(student.id)) for student in ranked]
    rest = el("details", el("summary", tr("The rest of the class")), el(".stack", bars[_WEAKEST:]))
    whole = _accuracy_bar(el("b", tr("The whole class")), play.of())
    return [
        el("h2", tr("Accuracy in the practice hands")),
        el("p.fine", _MEANING),
        _still_judging(len(play.unjudged)),
        whole if bars else NONE_YET,
        el("p.label", tr("The lowest first")) if bars else None,
        *bars[:_WEAKEST],
        rest if everyone and bars[_WEAKEST:] else None,
    ]


def _made_by(mistake: gradebook.CommonMistake) -> Message:
    skill = mistake.example.question.skill
    where = SKILL_TITLES[skill] if skill else tr("Question {n}", n=mistake.item + 1)
    return joined(headcount(mistake.students), where, by=" · ")


def _answers(label: Message, reply: Reply, values: Sequence[str]) -> Node:
    parts = [choices(reply).get(value, value) for value in values]
    if isinstance(reply, Arrange):
        parts = [*map(Card, values[0].split())]
    shown = [
        card(part) if isinstance(part, Card) else el("b", question.worded(part)) for part in parts
    ]
    return el("p", el("small", label), shown)


def _example(done: Answered) -> list[Node | None]:
    """The feedback speaks of one student's cards, so it makes sense only beside them."""
    prompt, grade = plain_prompt(done.question), done.grade
    reply = prompt.reply
    offered = [*map(card, reply.cards)] if isinstance(reply, Choose) else []
    told = grade.mistake and tr("Its feedback: “{feedback}”", feedback=grade.mistake.text)
    theirs = _answers(tr("Their answer"), reply, [grade.answer])
    return [
        el("p", tr("For example, one was asked: “{question}”", question=prompt.text)),
        *situation(prompt.scene),
        el("p", offered) if offered else None,
        el(".compared", theirs, _answers(tr("Right answer"), reply, grade.right_answers)),
        el("p.fine", told),
    ]


def _written_example(wrong: Sequence[WrongAnswer]) -> list[Node | None]:
    """The question with its commonest wrong answers. Of its variants, that of the commonest."""
    asked = wrong[0].example.question
    prompt, written = plain_prompt(asked), asked.wording
    alike = [one for one in wrong if variant_of(one.example.question) == variant_of(asked)]
    theirs = [
        _answers(headcount(students), prompt.reply, [done.grade.answer])
        for students, done in alike[:_SHOWN]
    ]
    right = el("p", el("small", tr("Right answer")), el("b", answer_words(written)))
    if written.options:
        right = _answers(tr("Right answer"), prompt.reply, [written.answer])
    return [
        el("p", question.worded(prompt.text)),
        *situation(prompt.scene),
        el(".compared", theirs, right),
        el("p.fine", tr("Other students had other values.")) if len(alike) < len(wrong) else None,
    ]


def _wrong_in_written(
    book: Gradebook, mistakes: Sequence[gradebook.CommonMistake]
) -> dict[int, list[WrongAnswer]]:
    return wrong_answers(book, [one.item for one in mistakes if one.example.question.written])


def mistake_list(book: Gradebook, url: str) -> list[Node]:
    """The commonest mistakes in the quiz at `url`, each with an example and a way to project it."""
    rows, mistakes = [], gradebook.common_mistakes(book, _SHOWN)
    written = _wrong_in_written(book, mistakes)
    for mistake in mistakes:
        if done := mistake.example.answered:
            wrong, title = written.get(mistake.item), el("b", kind_of(done.question.kind).title)
            example = _written_example(wrong) if wrong else _example(done)
            project = link(tr("Project"), f"{url}/mistakes/{mistake.key}", "primary")
            heading = el(".item", el("p", title, el("small", _made_by(mistake))), project)
            rows.append(el(".mistake", heading, example, data_key=mistake.key))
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


def own_findings(scorecards: Sequence[Scorecard], unjudged: int) -> Node | None:
    """One student's accuracy and commonest errors, as far as their hands are judged."""
    if not scorecards:
        return _still_judging(unjudged)
    common = commonest_errors(scorecards)[:_SHOWN]
    rows = [el("li", el("span", ERROR_KINDS[kind]), el("b", f"×{n}")) for kind, n in common]
    none = tr("No decisions of their own") if accuracy(scorecards) is None else tr("No errors")
    errors = static_widget(el("ol.ranking", rows)) if rows else el("p.quiet", none)
    bar = _accuracy_bar(el("b", ACCURACY), scorecards)
    chart = el(".box.stack", bar, el("p.fine", _MEANING), _still_judging(unjudged))
    return el(".columns", chart, el(".box.stack", el("h2", _ERRORS), errors))


def _reveal(answer: Node) -> Node:
    return el("details.reveal", el("summary", tr("Show the mistake")), answer)


def _projected(page: AssignmentPage, title: Message, body: Node) -> Node:
    stage = el(".stage.one-mistake", static_widget(el("h2", title, aria_hidden=True), body))
    return page.screen((page.assignment.title, page.url), title, stage)


class ProjectedMistakePage(AssignmentPage):
    """One student's mistake, without their name, large enough for the back row."""

    def draw(self) -> Node:
        book = self.read_book()
        made = gradebook.common_mistakes(book, 1, self.request.params["mistake"])
        done = found(made[0].example.answered if made else None)
        if wrong := _wrong_in_written(book, made).get(made[0].item):
            done = wrong[0].example
        answer = question.answered(done.question, done.grade), question.feedback(done.grade)
        body = el(".box.stack", unanswered(done.question), _reveal(el(".stack", *answer)))
        return _projected(self, _made_by(made[0]), body)


class ProjectedErrorPage(AssignmentPage):
    """The position of one student's error, without their name, for the class to think about."""

    def draw(self) -> Node:
        errors = self.class_play(self.read_book()).common_errors()
        examples = {error.kind: error.example for error in errors}
        student, name, at = found(examples.get(self.request.params["lapse"]))
        review = found(read_reviews(self.school.learner(student), [name]).get(name))
        table, story = draw_hand(review.view(at), score=True)
        answer = _reveal(verdicts.error_box(review, review.decision(at), self.lang))
        body = el(".game", table, el(".stack", story, answer))
        return _projected(self, tr("What would you do here?"), body)
