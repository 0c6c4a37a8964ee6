"""Composing a quiz, with the teacher's own questions. The draft lives in its form."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from tutor.art.deck import card_svg
from tutor.classroom.assignments.model.assignment import QUIZ_TITLE
from tutor.classroom.assignments.model.content import MISFIT, AssignmentContent
from tutor.classroom.assignments.pages.assigning import SettingsForm
from tutor.classroom.assignments.pages.past_attempt import solved
from tutor.course.model.lessons import LESSONS, SKILLS, kinds_of
from tutor.course.model.teacher_questions import questions_about
from tutor.engine.calls import Action, parse_actions
from tutor.engine.cards import DECK, Card, Cards, check_distinct, parse_cards
from tutor.engine.errors import TrucoError
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.questions.model.question import DIFFICULTIES, Question, Situation
from tutor.questions.model.quiz import MAX_QUESTIONS, Slot, fill_slots, slots_for
from tutor.text.bets import call_name
from tutor.text.messages import Message, RefusedError, say, tr
from tutor.text.narration import narrate
from tutor.ui.forms import format_action, hidden, static_widget, submit
from tutor.ui.html import Markup, Node, el
from tutor.ui.request import BadRequestError

MAX_OWN = 30
_DRAWN_AGAIN = ("_xsrf", "do", "own", "request", "student", "rival")  # beside the picker
_COUNT = tr("Number of questions")
_LEVELS: dict[int | None, Message] = {
    None: tr("From easy to hard"),
    **dict(zip(DIFFICULTIES, (tr("Easy"), tr("Medium"), tr("Hard")), strict=True)),
}


def format_position(position: Situation) -> str:
    hands, actions, seat, score = position
    return "/".join((*map(" ".join, (*hands, actions)), *map(str, (seat, *score))))


def parse_position(text: str) -> Situation:
    """The position that a button sent. Whether its moves are legal depends on the house rules."""
    with suppress(ValueError):
        mano, pie, actions, seat, first, second = text.split("/")
        hands, score = (parse_cards(mano), parse_cards(pie)), (int(first), int(second))
        check_distinct(hands[0] + hands[1])
        if max(map(len, hands)) <= 3 and seat in ("0", "1"):
            return Situation(hands, parse_actions(actions), int(seat), score)
    raise BadRequestError


def _with_cards(position: Situation, seat: int, cards: Cards) -> Situation:
    other = position.hands[1 - seat]
    return position._replace(hands=(other, cards) if seat else (cards, other), actions=())


class PositionPicker:
    """Draws a position being set up. Each button carries the whole position that it leads to."""

    def __init__(self, position: Situation, rules: Rules, place: Callable[[str], None]) -> None:
        self.position, self._place = position, place
        self.hand: Hand | None = None  # while it lacks cards, or does not fit the rules
        with suppress(TrucoError):
            dealt = Hand.from_cards(position.hands, rules, position.score)
            self.hand = dealt.play_all(position.actions)

    def _button(self, label: object, after: Situation, **attrs: object) -> Node:
        place = partial(self._place, format_position(after))
        return submit(label, place, formnovalidate=True, **attrs)

    def _card(self, card: Card, after: Situation, label: Message | Card, off: bool = False) -> Node:
        place = format_action(partial(self._place, format_position(after)))
        attrs = {"disabled": off, "aria_label": label, "data_key": str(card)}
        face = Markup(card_svg(card))
        return el("button.card", face, name="do", value=place, formnovalidate=True, **attrs)

    def _holding(self, seat: int, who: Message) -> Node:
        cards, held = self.position.hands[seat], []
        for card in cards:
            without = _with_cards(self.position, seat, tuple(c for c in cards if c != card))
            held.append(self._card(card, without, tr("Put back the {card}", card=card)))
        gaps = [el("span.card.gap")] * (3 - len(cards))
        caption = el("p.caption", who.given(role=(tr("mano"), tr("pie"))[seat]))
        return el("", caption, el(".cards", held, gaps))

    def _deck(self, seat: int) -> list[Node]:
        position, cards = self.position, self.position.hands[seat]
        taken = {card for hand in position.hands for card in hand}
        deck = [
            self._card(card, _with_cards(position, seat, (*cards, card)), card, card in taken)
            for card in DECK
        ]
        own = tr("Pick the student's cards. Two or three are enough for some questions.")
        rival = tr("Pick the rival's cards, to ask about calls and tricks.")
        return [el("p", own if seat == position.seat else rival), el(".pack", deck)]

    def _move(self, action: Action) -> Node:
        after = self.position._replace(actions=(*self.position.actions, action))
        if isinstance(action, Card):
            return self._card(action, after, tr("Play the {card}.", card=action))
        return self._button(call_name(action), after, data_key="move")

    def _moves(self, hand: Hand | None) -> list[Node | None]:
        position = self.position
        back = position._replace(actions=position.actions[:-1])
        undo = self._button(tr("Take back"), back, disabled=not position.actions, data_key="undo")
        if hand is None:
            return [el("p.notice", tr("That does not fit the score or the house rules.")), undo]
        story = [el("li", line) for line in narrate(hand.view(position.seat))]
        if hand.finished:
            turn = tr("The hand is over.")
        elif hand.to_act == position.seat:
            turn = tr("What does the student play or say?")
        else:
            turn = tr("What does the rival play or say?")
        legal = hand.legal(mazo=False)
        return [
            el("ol.news", story) if story else None,
            el("p.ask", turn),
            el(".cards.playable", [self._move(a) for a in legal if isinstance(a, Card)]),
            el(".row", [self._move(a) for a in legal if not isinstance(a, Card)], undo),
        ]

    def draw(self) -> list[Node | None]:
        hands, _, seat, score = self.position
        short = next((s for s in (seat, 1 - seat) if len(hands[s]) < 3), None)
        swapped = Situation(hands[::-1], (), 1 - seat, (score[1], score[0]))
        student = self._holding(seat, tr("Student ({role})"))
        return [
            el(".felt.deal", student, self._holding(1 - seat, tr("Rival ({role})"))),
            self._button(tr("Change who is mano"), swapped, data_key="mano"),
            *(self._moves(self.hand) if short is None else self._deck(short)),
        ]


def _questions(position: Situation, rules: Rules) -> list[Question]:
    with suppress(TrucoError):
        return questions_about(position, rules)
    return []


class ComposeQuizPage(SettingsForm):
    """Composes a quiz. A teacher's own question is kept in the form as "kind@position"."""

    _position: Situation | None = None
    _preview: list[Question] | None = None  # but for the teacher's own

    @cached_property
    def _own(self) -> list[str]:
        return list(self.request.form.get("own", ())[:MAX_OWN])

    def _own_question(self, entry: str) -> Question | None:
        kind, _, position = entry.partition("@")
        fitting = _questions(parse_position(position), self.rules)
        return next((question for question in fitting if question.kind == kind), None)

    def _content(self) -> AssignmentContent:
        own = [*map(self._own_question, self._own)]
        if None in own:
            raise RefusedError(MISFIT)
        slots = [Slot(q.kind, q.difficulty, q) for q in own if q]
        skills = [skill for skill in SKILLS if self.is_ticked(f"skill-{skill}")]
        if not skills and not slots:
            raise RefusedError(tr("Tick at least one skill, or add a question of your own."))
        if skills:
            count = self.whole("count", _COUNT, len(skills), MAX_QUESTIONS - len(slots))
            if count is None:
                raise RefusedError(tr("“{field}” cannot be left empty.", field=_COUNT))
            slots[:0] = slots_for(kinds_of(skills), count, self.chosen("level", _LEVELS, None))
        return AssignmentContent(self.rules, tuple(slots))

    def do_assign(self) -> str:
        return self.assign(self._content())

    def do_preview(self) -> None:
        content = self._content()
        dealt = [slot for slot in content.slots if not slot.own]
        self._preview = fill_slots(dealt, secrets.token_hex(8), content.rules)

    def do_place(self, position: str) -> None:
        self._position = parse_position(position)

    def do_score(self, position: str) -> None:
        self._position = placed = parse_position(position)
        most = self.rules.target - 1
        score = [self.whole(name, tr("Score"), 0, most) or 0 for name in ("student", "rival")]
        self._position = placed._replace(score=(score[placed.seat], score[1 - placed.seat]))

    def do_keep(self, entry: str) -> None:
        if len(self._own) == MAX_OWN:
            raise RefusedError(tr("A quiz takes {n} questions of your own at most.", n=MAX_OWN))
        self._own.append(entry)

    def do_drop(self, entry: str) -> None:
        with suppress(ValueError):
            self._own.remove(entry)

    def do_back(self) -> None:
        """Drawing the draft is all that it takes."""

    def _skills(self) -> list[Node]:
        groups, seen = [], set[str]()
        for chapter in LESSONS.values():
            skills = [s for s in dict.fromkeys(k.skill for k in chapter.all_kinds) if s not in seen]
            seen.update(skills)
            ticks = [self.tick(SKILLS[skill].title, f"skill-{skill}") for skill in skills]
            groups.append(el("fieldset.ticks", el("legend.label", chapter.title), ticks))
        return groups

    def _shown(self, question: Question | None, action: Node | None = None) -> Node:
        body = solved(question) if question else [el("p.notice", MISFIT)]
        return static_widget(el(".box.stack", body, action))

    def _kept(self, entry: str) -> Node:
        remove = submit(tr("Remove"), partial(self.do_drop, entry), formnovalidate=True)
        return self._shown(self._own_question(entry), remove)

    def _section(self, title: Message, note: Message, items: list[Node], new: bool) -> list[Node]:
        heading = el("h2", title, tabindex=-1, data_arrive=new)
        again = el(".row.apart", submit(tr("Assign it"), self.do_assign, "primary"))
        return [heading, el("p.quiet", note), el(".sheets", items), again]

    def _draft(self) -> list[Node | None]:
        place = partial(self.do_place, format_position(Situation(((), ()))))
        count = self.number_field(_COUNT, "count", 10, 1, MAX_QUESTIONS)
        what = el(
            ".box.stack",
            self.title_field(say(QUIZ_TITLE, self.lang)),
            el("h2", tr("Skills")),
            self._skills(),
            el(".pair", count, self.select(tr("Difficulty"), "level", _LEVELS, None)),
            submit(tr("Preview"), self.do_preview, formnovalidate=True),
            submit(tr("Add a question of your own"), place, formnovalidate=True),
        )
        own, settings = [*map(self._kept, self._own)], self.new_settings(self.do_assign, quiz=True)
        parts: list[Node | None] = [el(".columns", what, settings)]
        if self._preview is not None:
            note = tr("Each student gets other cards, but for your own questions.")
            dealt = [*map(self._shown, self._preview)]
            parts += self._section(tr("Preview"), note, dealt + own, True)
        elif own:
            note = tr("They come after the others, and are the same for everyone.")
            fresh = self.typed("do").startswith(("keep", "drop"))
            parts += self._section(tr("Your own questions"), note, own, fresh)
        return parts

    def _builder(self, position: Situation) -> list[Node | None]:
        rules, text, seat = self.rules, format_position(position), position.seat
        set_score, most = partial(self.do_score, text), rules.target - 1
        student = self.number_field(tr("Student"), "student", position.score[seat], 0, most)
        rival = self.number_field(tr("Rival"), "rival", position.score[1 - seat], 0, most)
        score = el(
            "details",
            el("summary", tr("Score")),
            el(".pair", student, rival),
            el("p.fine", tr("Only a question on the falta shows the score, or depends on it.")),
            submit(tr("Set the score"), set_score, "apart"),
            open=any(position.score),
        )
        offers = []
        for question in _questions(position, rules):
            keep = partial(self.do_keep, f"{question.kind}@{text}")
            offers.append(self._shown(question, submit(tr("Add this question"), keep, "primary")))
        waiting = tr("The questions that fit will appear here, each with the engine's answer.")
        picker = PositionPicker(position, rules, self.do_place)
        if picker.hand and picker.hand.table.setup.flors:
            flor = tr(
                "There is a flor in this deal, so nothing can be asked about its calls or tricks."
            )
            offers.insert(0, el("p.coach", flor))
        box = static_widget(el(".box.stack", picker.draw(), score))
        # The draft's own fields are out of sight here, and must come back as they were.
        sent = self.request.form
        carried = [hidden(name, v) for name in sent if name not in _DRAWN_AGAIN for v in sent[name]]
        left = el(".aside", box, submit(tr("Back to the quiz"), self.do_back))
        right = el(".aside", offers or el("p.coach", waiting))
        enter = submit("", set_score, hidden=True)  # Enter presses a form's first button
        return [enter, *carried, el(".columns", left, right)]

    def draw(self) -> Node:
        position = self._position
        kept = [self.kept_request(), *(hidden("own", entry) for entry in self._own)]
        body = self._builder(position) if position else self._draft()
        form = self.form("draft", kept, body, data_swap="builder" if position else "draft")
        title = tr("A question of your own") if position else tr("Compose a quiz")
        return self.under_tab("", title, form)
