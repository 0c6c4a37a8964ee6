"""A quiz to print and answer with a pen, followed by its key."""

from collections.abc import Mapping
from functools import reduce
from string import ascii_uppercase

from tutor.classroom.assignments.pages import plain_question
from tutor.classroom.assignments.pages.assignment_page import AssignmentPage
from tutor.classroom.assignments.pages.plain_question import choices, number_hint, plain_prompt
from tutor.classroom.assignments.service.variants import dealt_slots, read_variants
from tutor.engine.cards import Card
from tutor.questions.model.kinds import kind_of
from tutor.questions.model.question import Prompt, Question
from tutor.questions.model.quiz import fill_slots
from tutor.questions.model.replies import Arrange, Number, Reply
from tutor.questions.model.typed_numbers import AnyNumber
from tutor.questions.model.written import answer_words
from tutor.questions.widgets.question import worded
from tutor.store.errors import NotFoundError
from tutor.text.messages import Message, joined, tr
from tutor.ui.assets import stylesheet
from tutor.ui.forms import link
from tutor.ui.formulas import Formula, split_formulas
from tutor.ui.html import Node, el
from tutor.ui.pieces import card

VERSIONS = tuple("ABCDEF")
_HALF_PAGE = 40  # characters of TeX that are sure to fit
_VERSIONS_DIFFER = tr("Each version has other cards or values. The key is on its own page.")
_VERSIONS_ALIKE = tr("These questions are the same for everyone. The key is on its own page.")


def version_questions(page: AssignmentPage, version: str) -> dict[int, Question]:
    """By number, less the void ones. The others stay as they were, so a later key still fits."""
    content, voided = page.assignment.content, page.assignment.voided
    if version not in VERSIONS:
        raise NotFoundError
    seed = page.school.derive("worksheet", f"{page.assignment.id}/{version}")
    slots = dealt_slots(page.school.database, page.assignment, -1 - VERSIONS.index(version))
    drawn = enumerate(fill_slots(slots, seed, content.rules))
    if kept := {item + 1: question for item, question in drawn if item not in voided}:
        return kept
    raise NotFoundError


class WorksheetPage(AssignmentPage):
    def _varies(self) -> bool:
        slots = self.assignment.content.slots
        fixed = all(s.own and not (s.own.written and s.own.written.shuffle) for s in slots)
        return not fixed or bool(read_variants(self.school.database, self.assignment.id))

    def draw(self) -> Node:
        version, title = self.request.query.get("version", "A"), self.assignment.title
        sheet = worksheet(title, version_questions(self, version), version)
        self.title = title
        varies = self._varies()
        versions = [
            link(v, f"?version={v}", aria_current="page" if v == version else None)
            for v in VERSIONS
        ]
        toolbar = el(
            ".stack.toolbar",
            el("p.crumbs", el("a", title, href=self.url)),
            el("p.quiet", _VERSIONS_DIFFER if varies else _VERSIONS_ALIKE),
            el(".row.views", versions) if varies else None,
            el("button.button.primary", tr("Print"), type="button", data_print=True),
        )
        return el("main.wide", el(".school", toolbar), sheet)


def worksheet(title: str | Message, questions: Mapping[int, Question], version: str) -> Node:
    """The pages to print: the questions, by their numbers, and then the key."""
    label = el("p.sheet-version", tr("Version {version}", version=version))
    blanks = [el("span", name) for name in (tr("Name"), tr("Class"), tr("Date"))]
    paper = el(
        "section.sheet-page",
        el(".sheet-head", el("h1", title), label),
        el("p.sheet-blanks", blanks),
        plain_question.house_rules([*questions.values()]),
        el("ol.sheet-questions", [_asked(*each) for each in questions.items()], role="list"),
    )
    key = el(
        "section.sheet-page",
        el(".sheet-head", el("h2", tr("Answer key: {title}", title=title)), label),
        el("ol.sheet-key", [_solved(*each) for each in questions.items()], role="list"),
    )
    return el(".sheet", stylesheet("worksheet.css"), paper, key)


def _lettered(reply: Reply) -> dict[str, tuple[str, Card | Message]]:
    pairs = zip(ascii_uppercase, choices(reply).items(), strict=False)
    return {value: (letter, shown) for letter, (value, shown) in pairs}


def _needs_width(question: Question) -> bool:
    """A formula cannot be broken across lines, and on paper it cannot scroll."""
    texts = (question.written.text, *question.written.options) if question.written else ()
    formulas = (
        part for text in texts for part in split_formulas(text) if isinstance(part, Formula)
    )
    return any(len(formula.tex) > _HALF_PAGE for formula in formulas)


def _asked(number: int, question: Question) -> Node:
    prompt = plain_prompt(question)
    scene = plain_question.situation(prompt.scene)
    return el(
        "li.sheet-wide" if _needs_width(question) else "li",
        el("p.sheet-ask", el("b", number, "."), " ", el("span", worded(prompt.text))),
        el(".sheet-scene", scene),
        _offered(prompt.reply, _whose(question, prompt) if scene else None),
        _boxes(prompt.reply),
    )


def _whose(question: Question, prompt: Prompt) -> Message:
    """The cards to choose from may be a partner's or a rival's."""
    scene, offered = prompt.scene, choices(prompt.reply)
    own = any(face in scene.view.held for face in offered) if scene.view else bool(scene.rows)
    return tr("Your cards") if own and not question.written else tr("Choose from")


def _offered(reply: Reply, whose: Message | None) -> list[Node | None]:
    cards: list[Node] = []
    options: list[Node] = []
    for letter, shown in () if isinstance(reply, Number) else _lettered(reply).values():
        if isinstance(shown, Card):
            cards.append(el("li", card(shown), el("b", letter)))
        else:
            options.append(el("li", el("b", letter), " ", el("span", worded(shown))))
    label = el("p", whose, ":") if whose else None
    return [
        el("", label, el("ul.sheet-cards", cards)) if cards else None,
        el("ul.sheet-options", options) if options else None,
    ]


def _boxes(reply: Reply) -> Node:
    hint, boxes = tr("One letter"), [el("span.sheet-box")]
    if isinstance(reply, Arrange):
        hint, boxes = tr("Letters, strongest first"), boxes * len(reply.cards)
    elif isinstance(reply, Number):
        hint = number_hint(reply)
        if reply.options or isinstance(reply, AnyNumber):
            boxes = [el("span.sheet-box.sheet-long")]
    return el("p.sheet-reply", el("small", hint), boxes)


def _right_answer(question: Question) -> object:
    kind = kind_of(question.kind)
    reply, right = kind.prompt(question).reply, kind.solve(question)
    lettered = _lettered(reply)
    if isinstance(reply, AnyNumber):
        return answer_words(question.wording)
    if question.written:
        letter, shown = lettered[question.written.answer]
        return [letter, " · ", worded(shown)]
    answers: list[object]
    if isinstance(reply, Number):
        answers = [choices(reply).get(value, value) for value in right]
    elif isinstance(reply, Arrange):
        answers = [", ".join(lettered[face][0] for face in order.split()) for order in right]
    else:
        answers = [joined(*lettered[value], by=" · ") for value in right]
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), answers)


def _solved(number: int, question: Question) -> Node:
    why = el("p", worded(kind_of(question.kind).explain(question)))
    answer = el("strong", _right_answer(question))
    return el("li.sheet-wide" if question.written else "li", el("b", number, "."), answer, why)
