"""Setting up a hand from a real table, to ask the coach about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tutor.engine.calls import Action, Call
from tutor.engine.cards import DECK, Card, Suit, of_suit
from tutor.match.widgets.hint import HintStep, move_step
from tutor.questions.model.count_announcing import SON_BUENAS
from tutor.review.model.entered_hand import EnteredHand
from tutor.review.service.game_history import ENTERED_HANDS, SavedEntry
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, capital, joined, tr, trn
from tutor.text.narration import narrate
from tutor.ui import felt
from tutor.ui.component import SavedComponent
from tutor.ui.context import Context
from tutor.ui.controls import button, card_button, confirmation, suit_switch, switch
from tutor.ui.house_rules import RuleChoices, rule_fields
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons, call_label, playable
from tutor.ui.pieces import card
from tutor.ui.presses import Press, Spoken

_SIDES = (tr("Your points"), tr("Your rival's points"))
_DROP = tr("Drop this hand? It is not finished, so it will not be among your games.")


class HandEntry(SavedComponent):
    """A form for the cards and the score, and then the felt, on which each move is tapped."""

    def __init__(self, context: Context) -> None:
        self._saved = SavedEntry(context.journal(ENTERED_HANDS))
        self._suit = Suit.ESPADAS
        self._fold = ""  # which part of the form is open
        super().__init__(context, self._saved.journal)

    @property
    def _entered(self) -> EnteredHand:
        return self._saved.entered

    def load(self) -> None:
        self._saved.load(self.context.rules)

    def forget(self) -> None:
        self._hint: HintStep | None = None
        self._confirming = False  # whether to drop a hand that is half told
        self._begun: bool | None = None  # past the form; None leaves it to what has been told

    @property
    def _in_form(self) -> bool:
        begun = bool(self._entered.steps) if self._begun is None else self._begun
        return len(self._entered.cards) < 3 or not begun

    def undrawn_presses(self) -> list[Press]:
        """Leaving the form is not stored, so a new kernel is back in it until a move is told."""
        may_have_left = self._begun is None and len(self._entered.cards) == 3
        return self._moves().presses() if may_have_left and self._in_form else []

    # The form

    def _change(self, entered: EnteredHand) -> None:
        self._saved.tell(entered.fitted())
        self._begun = False

    def suit(self, suit: Suit) -> None:
        self._suit = suit

    def hold(self, face: Card) -> Message:
        held = self._entered.cards
        cards = tuple(c for c in held if c != face) if face in held else (*held, face)
        self._change(replace(self._entered, cards=cards))
        return tr("You hold {cards}.", cards=cards) if cards else tr("Pick your three cards.")

    def seat(self, seat: int) -> None:
        self._change(replace(self._entered, seat=seat))

    def flor(self) -> None:
        self._change(replace(self._entered, rival_flor=not self._entered.rival_flor))

    def fold(self, name: str) -> None:
        self._fold = "" if name == self._fold else name

    def points(self, points: int) -> None:
        mine, theirs = self._entered.score
        score = (points, theirs) if self._fold == "0" else (mine, points)
        self._change(replace(self._entered, score=score))
        self._fold = ""

    def rule(self, choices: RuleChoices) -> None:
        self._change(self._entered.with_rules(choices.applied_to(self._entered.rules)))

    def begin(self) -> Message:
        self._begun, self._fold = True, ""
        return self._prompt

    def _picker(self, pick: Callable[[Card], Spoken], allowed: list[Card]) -> Node:
        cards = [card_button(c, pick, disabled=c not in allowed) for c in of_suit(self._suit)]
        suits = suit_switch(self.suit, self._suit)
        return el(".stack.picker", suits, el(".suit", cards), data_key="picker")

    def _folded(self, name: str, label: object, *inside: object) -> list[Node | None]:
        opened = name == self._fold
        return [
            button(label, self.fold, name, style="fold", aria_expanded=opened),
            el(".stack", *inside, data_key=name, data_reveal=True) if opened else None,
        ]

    def _score(self, side: int) -> list[Node | None]:
        points = self._entered.score[side]
        numbers = [
            button(n, self.points, n, style="primary" * (n == points), aria_pressed=n == points)
            for n in range(self._entered.rules.target)
        ]
        label = [_SIDES[side], ": ", el("b", points)]
        return self._folded(str(side), label, el(".numbers", numbers))

    def _form(self) -> Node:
        entered, ready = self._entered, len(self._entered.cards) == 3
        held = [
            card_button(face, self.hold, badge="✕", title=tr("Put back the {card}", card=face))
            for face in entered.cards
        ]
        gaps = [el("span.card.gap") for _ in range(3 - len(held))]
        ask = tr("Tap a card to change it.") if ready else tr("Pick your three cards.")
        hand = el(".felt.scene", el("p.caption", ask), el(".cards.hand", held, gaps))
        others = [face for face in DECK if face not in entered.cards]
        picker = None if ready else self._picker(self.hold, others)
        seats = [(0, tr("I was mano")), (1, tr("My rival was mano"))]
        sang = entered.rival_flor
        flor = button(tr("My rival sang flor"), self.flor, style="toggle", aria_pressed=sang)
        rules = self._folded("rules", tr("House rules"), rule_fields(entered.rules, self.rule))
        aside = trn(
            "{n} move that you told no longer fits. It comes back if you undo the change.",
            "{n} moves that you told no longer fit. They come back if you undo the change.",
            len(entered.set_aside),
        )
        side = el(
            ".stack",
            switch(tr("Who was mano"), self.seat, seats, entered.seat),
            el(".options", self._score(0), self._score(1), rules, entered.rules.flor and flor),
            el("p.fine", tr("The points are those from before this hand was dealt.")),
            el("p.notice", aside) if entered.set_aside and ready else None,
            button(tr("Now, the moves"), self.begin, style="primary", disabled=not ready),
        )
        return el(".game.looking", el(".stack", hand, picker), side, data_key="form")

    # The moves

    def _tell(self, entered: EnteredHand) -> Message:
        heard = len(self._entered.view.table.log)
        self._saved.tell(entered)
        self._hint, self._begun, self._confirming = None, True, False
        return joined(*narrate(entered.view)[heard:], self._prompt)

    def play(self, step: str) -> Message:
        return self._tell(self._entered.then(step))

    def take_back(self) -> Message:
        return joined(tr("Move taken back."), self._tell(self._entered.undone()))

    def edit(self) -> None:
        self._hint, self._begun = None, False

    def another(self) -> Message:
        if self._entered.finished or not self._entered.steps:
            return self.drop()
        self._confirming = True
        return _DROP

    def keep(self) -> None:
        self._confirming = False

    def drop(self) -> Message:
        self._saved.restart()
        self.forget()
        return tr("Pick your three cards.")

    def advise(self) -> Message:
        view, calls = self._entered.view, partial(call_buttons, play=self.play)
        self._hint = move_step(view, view.legal(), self.context.coach.advise(view), buttons=calls)
        self._begun = True
        return self._hint.spoken

    def judge(self) -> Message:
        entered = self._entered
        reviewer = Reviewer(self.context, [entered.played], keep=entered.finished)
        self.open_child(reviewer, "judge")
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if opener == "judge" and self.draws(self.judge):
            self.judge()

    @property
    def _own_turn(self) -> bool:
        return not self._entered.awaits_count and bool(self._entered.view.legal())

    @property
    def _prompt(self) -> Message:
        if self._entered.awaits_count:
            return tr("What count did your rival say?")
        if self._entered.finished:
            return tr("The hand is over.")
        if self._own_turn:
            return tr("What did you play or say?")
        return tr("What did your rival play or say?")

    def _choices(self, hinted: Action | None) -> list[Node | None]:
        entered = self._entered
        view, steps = entered.view, entered.next_steps
        if entered.awaits_count:
            counts = [
                button(capital(tr("son buenas")), self.play, step, style="whole")
                if step == SON_BUENAS
                else button(step, self.play, step)
                for step in steps
            ]
            note = tr("Only the counts that fit the cards played, and yours, are offered.")
            return [el(".numbers", counts), el("p.fine", note)]
        calls = [step for step in steps if isinstance(step, Call)]
        if self._own_turn:
            return [el(".calls", call_buttons(view, calls, hinted, play=self.play))]
        cards = [step for step in steps if isinstance(step, Card)]
        note = tr("A dimmed card is yours, has been played, or does not fit what was said.")
        said = el(".calls", [button(call_label(view, call), self.play, call) for call in calls])
        return [said, self._picker(self.play, cards), el("p.fine", note)] if cards else [said]

    def _tools(self) -> Node:
        entered = self._entered
        tools = [button(tr("Take back"), self.take_back, style="quiet", disabled=not entered.steps)]
        if entered.played.turns:
            style = "primary" if entered.finished else ""
            tools.append(button(tr("Judge my moves"), self.judge, style=style))
        if self._own_turn and not self._hint:
            tools.append(button(tr("Ask the coach"), self.advise, style="bulb"))
        return el(".tools", tools, data_key="tools")

    def _leaving(self) -> Node:
        if self._confirming:
            drop = button(tr("Drop it"), self.drop)
            return confirmation(_DROP, drop, tr("Keep it"), self.keep, "drop")
        another = button(tr("Set up another hand"), self.another, style="quiet")
        edit = button(tr("Change cards or score"), self.edit, style="quiet")
        return el(".tools", edit, another, data_key="leave")

    def _moves(self) -> Node:
        view, steps = self._entered.view, self._entered.next_steps
        hinted = self._hint.move if self._hint else None
        hand = [playable(c, hinted, play=self.play) if c in steps else card(c) for c in view.held]
        ask = el("p.ask", self._prompt, tabindex=-1, data_focus=True)
        key = str(len(self._entered.steps))
        side = el(
            ".stack.side",
            self._hint and self._hint.node,
            el(".stack", ask, self._choices(hinted), data_key=key, data_reveal=True),
            self._tools(),
            el("ol.news", [el("li", line) for line in narrate(view)]),
            self._leaving(),
        )
        return el(".game.looking", el("", felt.table(view, hand)), side, data_key="table")

    def draw(self) -> Node:
        return self._form() if self._in_form else self._moves()
