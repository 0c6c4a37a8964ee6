"""An attempt drawn again, for its student or their teacher."""

from tutor.classroom.assignments.model.assignment import Assignment
from tutor.classroom.assignments.model.attempts import Attempt, ItemResult, StudentWork
from tutor.classroom.assignments.pages.item_names import item_groups, item_title
from tutor.classroom.assignments.service.attempts import AskedQuestion, Judged, PastAttempt
from tutor.coach.verdicts import Verdict
from tutor.engine.view import View
from tutor.match.model.played_hand import PlayedHand
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import grade_answer
from tutor.questions.widgets import question
from tutor.review.model.judged_hand import HandReview
from tutor.review.widgets import verdicts
from tutor.review.widgets.summary import percentage
from tutor.text.messages import joined, tr
from tutor.text.narration import narrate
from tutor.ui import felt
from tutor.ui.forms import static_widget
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.pieces import card

VOID = tr("Void")


def _without_forms(node: Node) -> Node:
    """It may be drawn inside a page's form, which a browser would end at another form's end."""
    children = (_without_forms(one) if isinstance(one, Node) else one for one in node.children)
    return Node("div" if node.tag == "form" else node.tag, node.attrs, tuple(children))


def unanswered(asked: Question) -> Node:
    """A question as it was asked, with its controls off."""
    controls = question.asked(asked, question.AnswerForm())
    return _without_forms(el("fieldset.stack.still", controls, disabled=True))


def solved(asked: Question) -> list[Node | None]:
    """A question with its right answer marked, and its reason."""
    grade = grade_answer(asked, None)
    reason = el("p.coach", question.worded(grade.reason)) if grade.reason.text else None
    return [*question.answered(asked, grade, as_asked=True), reason]


def _as_seen(asked: AskedQuestion) -> Node:
    """A question and its answer, in the language that the student saw them in."""
    if done := asked.answered:
        answer = question.answered(asked.question, done.grade, True)
        body = el(".stack", answer, question.feedback(done.grade))
    else:
        body = unanswered(asked.question)
    return el("", Markup(to_html(body, asked.lang)), lang=asked.lang)


def draw_hand(view: View, score: bool) -> tuple[Node, Node]:
    """The felt as a seat saw it, and the story of the hand so far."""
    story = el("ol.news", [el("li", line) for line in narrate(view)])
    return felt.table(view, [card(face) for face in view.held], score=score), story


def _verdicts(review: HandReview, hinted: bool, lang: str) -> list[Node]:
    """Each decision that was less than good. Following a hint is no proof of making no errors."""
    errors = [d for d in review.decisions if d.own.verdict > Verdict.GOOD]
    if errors or hinted:
        return [verdicts.error_box(review, decision, lang) for decision in errors]
    return [el("p.heading", el("span.flag.right", tr("No errors")))]


def _hints(played: PlayedHand) -> Node | None:
    after = [at for at in played.turns if at in played.help and played.help[at].hint]
    moves = [verdicts.move_name(played.view(at), played.hand.actions[at]) for at in after]
    text = tr("Played after a hint: {moves}.", moves=joined(*moves, by=", "))
    return el("p.coach", text) if moves else None


def _item(assignment: Assignment, item: int, result: ItemResult | None, *body: object) -> Node:
    content = assignment.content
    if result is None:
        style, sign = "", tr("Not finished") if item >= len(content.slots) else tr("Not answered")
    else:
        style = "right" if result.credit == 1 else "" if result.credit else "wrong"
        sign = tr("Right") if result.credit else tr("Wrong")
    if content.deals and result:
        sign = tr("Earns {share}", share=percentage(round(100 * result.credit)))
    void = item in assignment.voided and el("span.flag", VOID)
    title, flag = el("b", item_title(assignment, item)), el(f"span.flag.{style}", sign)
    return static_widget(el(".box.stack", el("p.heading", title, void, flag), *body))


def draw_past_attempt(
    work: StudentWork, attempt: Attempt, past: PastAttempt, judged: Judged, lang: str, teacher: bool
) -> Node:
    """Each item. Only a teacher sees the question that it stopped at, and those withheld."""
    assignment, withheld = work.assignment, () if teacher else work.withheld(attempt)
    results = {result.item: result for result in attempt.results}
    firsts = {0, *(part.start for part in assignment.content.parts)}
    sheets = {}
    for item, asked in enumerate(past.questions):
        reached = teacher and (item in firsts or item - 1 in results)
        if item not in withheld and (asked.answered or reached):
            hint = asked.hinted and el("p.fine", tr("A hint was taken."))
            sheets[item] = _item(assignment, item, results.get(item), _as_seen(asked), hint)
    items = []
    for title, members in item_groups(assignment.content):
        shown = [sheets[item] for item in members if item in sheets]
        items += [el("h3.part", title), *shown] if title and shown else shown
    for index, view in past.hands.items():
        item = len(assignment.content.slots) + index
        hints = _hints(past.plays[index]) if index in past.plays else None
        remarks = _verdicts(judged[index], bool(hints), lang) if index in judged else None
        hand = el(".stack", *draw_hand(view, score=False))
        items.append(_item(assignment, item, results.get(item), hand, hints, remarks))
    return el(".sheets", items)
