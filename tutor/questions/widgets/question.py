"""One question, drawn before and after its answer."""

from collections.abc import Callable

from tutor.engine.cards import Card, Cards
from tutor.questions.model.kinds import kind_of
from tutor.questions.model.question import Grade, Question
from tutor.questions.model.replies import MAX_TYPED, Arrange, Choose, Number, Reply
from tutor.questions.model.typed_numbers import AnyNumber
from tutor.questions.model.written import OwnWords, answer_words
from tutor.text.messages import SOURCE_LANGUAGE, Message, joined, say, tr
from tutor.ui import felt
from tutor.ui.controls import button, card_button
from tutor.ui.formulas import with_formulas, without_formulas
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, card_row
from tutor.ui.presses import Spoken, bind_input

# For a question whose answer is final: the page takes no press until it can have been seen.
LOOK_FIRST = el("span", data_look_first=True, hidden=True)
_SHORT = 24  # characters of an option that fits beside another on a phone
_ANY_NUMBER = tr("A decimal, a fraction or a percentage will do. Round as little as you can.")


def worded(words: object) -> object:
    """A teacher's own words with their formulas drawn, and anything else as it is."""
    if isinstance(words, OwnWords):
        return el("span.own-words", with_formulas(say(words, SOURCE_LANGUAGE)))
    return words


def _aloud(words: Message) -> str | None:
    """A teacher's own words for where a screen reader takes only text."""
    return without_formulas(say(words, SOURCE_LANGUAGE)) if isinstance(words, OwnWords) else None


def _answers_box(reply: Reply) -> str:
    """A teacher's long options each get a line."""
    labels = () if isinstance(reply, Arrange) else (_aloud(label) for _, label in reply.options)
    return ".answers.long" if any(len(label or "") > _SHORT for label in labels) else ".answers"


def number_form(
    method: Callable[[str], Spoken], label: Message, key: str, whole: bool = True
) -> Node:
    """A field for a number, which calls `method` with whatever was typed."""
    field = el(
        "input",
        type="text",
        inputmode="numeric" if whole else "text",  # a phone's number pads lack / % and the minus
        autocapitalize="none",
        spellcheck="false",
        autocomplete="off",
        enterkeyhint="done",
        maxlength=MAX_TYPED,
        aria_label=label,
        placeholder=tr("Type a number"),
    )
    check = el("button.button.primary", tr("Check"), type="submit")
    return el("form.number", field, check, on=bind_input(method), data_key=key)


class AnswerForm:
    """What the controls of a drawn question call. This one keeps no answer, as in a preview."""

    order: Cards = ()  # the cards arranged so far

    def answer(self, text: str) -> Spoken: ...

    def arrange(self, face: Card) -> Message:
        if face in self.order:
            self.order = tuple(other for other in self.order if other != face)
        else:
            self.order += (face,)
        return joined(*self.order, by=", ")

    def clear(self) -> None:
        self.order = ()


def asked(question: Question, form: AnswerForm) -> list[Node | None]:
    """A question, with the controls that answer it."""
    prompt = kind_of(question.kind).prompt(question)
    reply, order = prompt.reply, form.order
    cards: list[Node] = []
    controls: list[Node] = []
    whole = not isinstance(reply, AnyNumber)
    if isinstance(reply, Arrange):
        for face in reply.cards:
            place = order.index(face) + 1 if face in order else None
            style = "marked" if place else ""
            cards.append(card_button(face, form.arrange, style, place, aria_pressed=bool(place)))
        ready = len(order) == len(reply.cards)
        controls = [
            button(tr("Start again"), form.clear, disabled=not order),
            button(tr("Check"), form.answer, " ".join(order), style="primary", disabled=not ready),
        ]
    else:
        if isinstance(reply, Choose):
            cards = [card_button(face, form.answer) for face in reply.cards]
        else:
            controls = [number_form(form.answer, tr("Your answer"), "number", whole)]
        controls += [
            button(worded(label), form.answer, value, aria_label=_aloud(label))
            for value, label in reply.options
        ]
    return [
        el("p.ask", worded(prompt.text), tabindex=-1, data_focus=True, data_key="ask"),
        felt.scene(prompt.scene, cards and el(".cards.choices", cards)),
        el(_answers_box(reply), controls) if controls else None,
        None if whole else el("p.fine.centre", _ANY_NUMBER),
    ]


def _mark(value: str, grade: Grade) -> tuple[str, str | None]:
    if value in grade.right_answers:
        return "right", "✓"
    return ("wrong", "✗") if value == grade.answer else ("faded", None)


def _marked_cards(reply: Reply, grade: Grade) -> Node | None:
    if isinstance(reply, Choose) and reply.cards:
        return el(".cards.choices", [card(face, *_mark(face, grade)) for face in reply.cards])
    if isinstance(reply, Arrange):
        right = [Card(name) for name in grade.right_answers[0].split()]
        ranked = [card(face, "right", place) for place, face in enumerate(right, 1)]
        order = card_row(tuple(map(Card, grade.answer.split())))
        wrong = bool(grade.answer) and not grade.correct
        given = wrong and el(".given", el("p.caption", tr("Your order")), order)
        caption = el("p.caption", tr("Strongest to weakest"))
        return el("", given, caption, el(".cards.choices", ranked))
    return None


def _marked_options(reply: Reply, grade: Grade) -> Node | None:
    if isinstance(reply, Arrange):
        return None
    labels: dict[str, object] = dict(reply.options)
    if isinstance(reply, Number):
        shown = filter(None, (grade.answer, *grade.right_answers))
        labels = {value: labels.get(value, value) for value in shown}
    chips = []
    for value, label in labels.items():
        style, sign = _mark(value, grade)
        chips.append(el(f"p.chip.{style}", el("span", sign and f"{sign} ", worded(label))))
    return el(_answers_box(reply), chips) if chips else None


def _marked_number(question: Question, grade: Grade) -> Node:
    """What was typed, beside the teacher's own figure."""
    style, sign = ("right", "✓") if grade.correct else ("wrong", "✗")
    typed = el(f"p.chip.{style}", el("small", tr("Your answer")), f"{sign} {grade.answer}")
    figure = el("p.chip.right", el("small", tr("Right answer")), answer_words(question.wording))
    return el(".answers", typed if grade.answer else None, figure)


def answered(question: Question, grade: Grade, as_asked: bool = False) -> list[Node | None]:
    """A question with its answers marked. `as_asked` keeps its scene, instead of the explained."""
    kind = kind_of(question.kind)
    prompt = kind.prompt(question)
    scene = prompt.scene if as_asked else kind.reveal(question)
    drawn = felt.scene(scene, _marked_cards(prompt.reply, grade))
    typed = isinstance(prompt.reply, AnyNumber)
    marked = _marked_number(question, grade) if typed else _marked_options(prompt.reply, grade)
    return [el("p.ask", worded(prompt.text)), drawn, marked]


def as_given(question: Question, answer: str) -> list[Node | None]:
    """A written question with the learner's answer, and nothing of its solution."""
    prompt = kind_of(question.kind).prompt(question)
    words: object = answer
    if isinstance(prompt.reply, Choose):
        words = Card(answer) if prompt.reply.cards else worded(dict(prompt.reply.options)[answer])
    chip = el("p.chip", el("small", tr("Your answer")), words)
    return [el("p.ask", worded(prompt.text)), felt.scene(prompt.scene), el(".answers", chip)]


def _verdict(grade: Grade) -> Message:
    return tr("Right!") if grade.correct else tr("Not quite.")


def spoken_feedback(grade: Grade) -> Message:
    """`feedback`, for a screen reader."""
    reason = _aloud(grade.reason) or grade.reason
    return joined(_verdict(grade), grade.mistake and grade.mistake.text, reason)


def feedback(grade: Grade, *extra: object) -> Node:
    """Right or wrong, the mistake if there was one, and the reason."""
    verdict = el("p", el("b", _verdict(grade)), " ", grade.mistake and grade.mistake.text)
    box = ".feedback.right" if grade.correct else ".feedback.wrong"
    reason = el("p", worded(grade.reason)) if grade.reason.text else None
    return el(box, verdict, reason, *extra, data_key="feedback", data_reveal=True)
