"""The fields in which a teacher writes one question, and its preview."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tutor.art.deck import card_svg
from tutor.classroom.assignments.pages.assigning import SettingsForm
from tutor.classroom.assignments.pages.past_attempt import unanswered
from tutor.classroom.assignments.pages.written_draft import CARDS, WrittenDraft
from tutor.engine.cards import DECK, Card, Cards
from tutor.questions.model import written
from tutor.questions.widgets.question import worded
from tutor.text.messages import Message, RefusedError, joined, tr
from tutor.ui.forms import format_action, hidden, labelled, static_widget, submit
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import BadRequestError

KIND_TITLES = {False: written.WrittenChoice.title, True: written.WrittenNumber.title}  # by numeric
_FIRST_OPTIONS = 4
_OPTIONS = [f"option-{place}" for place in range(written.MAX_OPTIONS)]
_FORMULAS = tr("Put a formula between two $ signs, as in {example}.", example=r"$\frac{3}{40}$")
_ABOUT_OPTIONS = tr("Mark the right one. Empty ones are left out, and 7o or 1e is drawn as a card.")
_ABOUT_NUMBERS = tr("As you would write it: 0.05, 5% or 1/20. Students can use any of the three.")
_ABOUT_TOLERANCE = tr(
    "How far off an answer may be. Left empty, a whole number must be exact, and any other can "
    "be rounded."
)


class QuestionEditor(SettingsForm):
    """A page whose form holds a `WrittenDraft`."""

    _focus = ""  # the field that the last press leads to

    def put(self, **fields: str | Sequence[str]) -> None:
        """Goes on as if the form had sent these."""
        sent = {name: [one] if isinstance(one, str) else one for name, one in fields.items()}
        self.request = replace(self.request, form={**self.request.form, **sent})

    @property
    def written(self) -> WrittenDraft:
        sent = (n for n, name in enumerate(_OPTIONS, 1) if self.request.form.get(name))
        options = tuple(map(self.typed, _OPTIONS[: max(sent, default=0)]))
        return WrittenDraft(
            numeric=bool(self.typed("numeric")),
            text=self.typed("text"),
            options=options,
            right=self.chosen("right", range(len(options)), None),
            shuffle=self.is_ticked("shuffle"),
            answer=self.typed("answer"),
            tolerance=self.typed("tolerance"),
            cards=self.typed("cards"),
            why=self.typed("why"),
            lang=self.lang,
        )

    def fill_in(self, draft: WrittenDraft) -> None:
        self.put(**{name: draft.options[n : n + 1] for n, name in enumerate(_OPTIONS)})
        self.put(numeric="on" * draft.numeric, shuffle="on" * draft.shuffle, right=str(draft.right))
        self.put(text=draft.text, answer=draft.answer, tolerance=draft.tolerance)
        self.put(cards=draft.cards, why=draft.why)
        self._focus = "text"

    def do_kind(self, numeric: bool) -> None:
        self.put(numeric="on" * numeric)

    def do_option(self) -> None:
        for name in _OPTIONS[max(_FIRST_OPTIONS, len(self.written.options)) :][:1]:
            self.put(**{name: ""})
            self._focus = name

    def do_card(self, name: str) -> None:
        """Adds a card to those shown, or takes it out."""
        if name not in DECK:
            raise BadRequestError
        cards = self.written.shown_cards()
        kept = [card for card in cards if card != name]
        self.put(cards=" ".join(kept if name in cards else [*kept, name]))

    def _long_field(self, label: Message, name: str, rows: int, note: Message) -> Node:
        attrs = {"name": name, "rows": rows, "data_focus": self._focus == name}
        return labelled(label, el("textarea.input", self.typed(name), **attrs), note)

    def _option(self, place: int, draft: WrittenDraft) -> Node:
        name, label = _OPTIONS[place], joined(written.OPTION, place + 1)
        marks = tr("Option {n} is the right one", n=place + 1)
        right = {"name": "right", "value": place, "checked": draft.right == place}
        words = {"name": name, "value": self.typed(name), "data_focus": self._focus == name}
        return el(
            ".option",
            el("input", type="radio", aria_label=marks, title=marks, **right),
            el("input.input", aria_label=label, placeholder=label, autocomplete="off", **words),
        )

    def _choice_fields(self, draft: WrittenDraft) -> list[Node | None]:
        count = max(_FIRST_OPTIONS, len(draft.options))
        more = submit(tr("Add an option"), self.do_option, "quiet")
        options = [self._option(place, draft) for place in range(count)]
        about = el("p.fine", _ABOUT_OPTIONS)
        return [
            el("fieldset.options", el("legend.label", tr("Options")), about, options),
            more if count < written.MAX_OPTIONS else None,
            self.tick(tr("Shuffle the options for each student"), "shuffle"),
        ]

    def _number_fields(self) -> Node:
        answer = self.field(written.ANSWER, "answer", note=_ABOUT_NUMBERS)
        return el(
            ".pair", answer, self.field(written.TOLERANCE, "tolerance", note=_ABOUT_TOLERANCE)
        )

    def _card_fields(self, draft: WrittenDraft) -> Node:
        picked: Cards = ()
        with suppress(RefusedError):
            picked = draft.shown_cards()

        def toggle(card: Card) -> Node:
            do = format_action(partial(self.do_card, card))
            state = {"aria_label": card, "aria_pressed": card in picked, "data_key": str(card)}
            return el("button.card", Markup(card_svg(card)), name="do", value=do, **state)

        typed = self.field(CARDS, "cards", note=tr("Tap them below, or type them: 7o 6o 1e."))
        deck = static_widget(el(".pack", [*map(toggle, DECK)]))
        summary = el("summary", tr("Show cards with it"))
        return el("details", summary, el(".stack", typed, deck), open=bool(draft.cards))

    def editor_fields(self) -> Node:
        draft = self.written
        kinds = [
            submit(title, partial(self.do_kind, numeric), aria_pressed=numeric == draft.numeric)
            for numeric, title in KIND_TITLES.items()
        ]
        return el(
            ".box.stack",
            hidden("numeric", self.typed("numeric")),
            el(".row.kinds", kinds),
            self._long_field(written.TEXT, "text", 3, _FORMULAS),
            self._number_fields() if draft.numeric else self._choice_fields(draft),
            self._long_field(written.WHY, "why", 2, tr("Optional. It shows with the solution.")),
            self._card_fields(draft),
        )

    def editor_preview(self) -> Node:
        """The question as it will be asked, and then its solution or what it still lacks."""
        draft = self.written
        try:
            question = draft.question()
        except RefusedError as refusal:
            question, notes = (
                draft.sketch(),
                [] if draft.blank else [el("p.coach", refusal.message)],
            )
        else:
            right = worded(written.answer_words(question.wording))
            why = written.WRITTEN_KINDS[question.kind].explain(question)
            notes = [el("p.done", written.ANSWER, ": ", right)]
            notes += [el("p.coach", worded(why))] if why.text else []
        return static_widget(el(".box.stack", unanswered(question), notes), id="preview")
