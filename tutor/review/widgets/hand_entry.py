"""Setting up a hand from a real table, to ask the coach about it."""

from dataclasses import replace

from tutor.engine.calls import Action, Call
from tutor.engine.cards import DECK, Card, Suit, of_suit
from tutor.match.widgets.hint import HintStep, move_step
from tutor.questions.model.count_announcing import SON_BUENAS
from tutor.review.model.entered_hand import Story
from tutor.review.service.entered_hands import STORIES, SavedStory
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.messages import Message, capital, joined, tr, trn
from tutor.text.narration import narrate
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.house_rules import rule_switches, with_choice
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons, call_label, playable
from tutor.ui.part import ShowsPart
from tutor.ui.pieces import button, card, card_button, confirmation, suit_switch, switch
from tutor.ui.saved_panel import SavedPanel

_SIDES = (tr("Your points"), tr("Your rival's points"))
_DROP = tr("Drop this hand? It is not finished, so it will not be among your games.")


class Asking(ShowsPart, SavedPanel):
    def __init__(self, context: Context) -> None:
        self._saved = SavedStory(context.journal(STORIES))
        self._suit = Suit.ESPADAS
        self._fold = ""  # which part of the form is open
        super().__init__(context, self._saved.journal)

    @property
    def _story(self) -> Story:
        return self._saved.story

    def load(self) -> None:
        self._saved.load(self.context.rules)

    def forget(self) -> None:
        self._hint: HintStep | None = None
        self._part = None
        self._asking = False  # whether to drop a hand that is half told
        self._begun: bool | None = None  # past the form; None leaves it to what has been told

    @property
    def _in_form(self) -> bool:
        begun = bool(self._story.steps) if self._begun is None else self._begun
        return len(self._story.cards) < 3 or not begun

    # The form

    def _change(self, story: Story) -> None:
        self._saved.tell(story.fitted())
        self._begun = False

    def on_suit(self, value: str) -> None:
        self._suit = Suit(value)

    def on_hold(self, name: str) -> Message:
        held = self._story.cards
        cards = tuple(c for c in held if c != name) if name in held else (*held, Card(name))
        self._change(replace(self._story, cards=cards))
        return tr("You hold {cards}.", cards=cards) if cards else tr("Pick your three cards.")

    def on_seat(self, value: str) -> None:
        self._change(replace(self._story, seat=int(value)))

    def on_flor(self, _value: str) -> None:
        self._change(replace(self._story, rival_flor=not self._story.rival_flor))

    def on_fold(self, name: str) -> None:
        self._fold = "" if name == self._fold else name

    def on_points(self, value: str) -> None:
        mine, theirs = self._story.score
        score = (int(value), theirs) if self._fold == "0" else (mine, int(value))
        self._change(replace(self._story, score=score))
        self._fold = ""

    def on_rule(self, choice: str) -> None:
        self._change(self._story.with_rules(with_choice(self._story.rules, choice)))

    def on_begin(self, _value: str) -> Message:
        self._begun, self._fold = True, ""
        return self._prompt

    def _picker(self, act: str, allowed: list[Card]) -> Node:
        cards = [card_button(c, act, disabled=c not in allowed) for c in of_suit(self._suit)]
        return el(".stack.picker", suit_switch(self._suit), el(".suit", cards), data_key="picker")

    def _folded(self, name: str, label: object, *inside: object) -> list[Node | None]:
        opened = name == self._fold
        return [
            button(label, "fold", name, "fold", aria_expanded=opened),
            el(".stack", *inside, data_key=name, data_reveal=True) if opened else None,
        ]

    def _score(self, side: int) -> list[Node | None]:
        points = self._story.score[side]
        numbers = [
            button(n, "points", str(n), "primary" * (n == points), aria_pressed=n == points)
            for n in range(self._story.rules.target)
        ]
        label = [_SIDES[side], ": ", el("b", points)]
        return self._folded(str(side), label, el(".numbers", numbers))

    def _form(self) -> Node:
        story, ready = self._story, len(self._story.cards) == 3
        held = [
            card_button(face, "hold", badge="✕", title=tr("Put back the {card}", card=face))
            for face in story.cards
        ]
        gaps = [el("span.card.gap") for _ in range(3 - len(held))]
        ask = tr("Tap a card to change it.") if ready else tr("Pick your three cards.")
        hand = el(".felt.scene", el("p.caption", ask), el(".cards.hand", held, gaps))
        picker = None if ready else self._picker("hold", [c for c in DECK if c not in story.cards])
        seats = [("0", tr("I was mano")), ("1", tr("My rival was mano"))]
        flor = button(
            tr("My rival sang flor"), "flor", style="toggle", aria_pressed=story.rival_flor
        )
        aside = trn(
            "{n} move that you told no longer fits. It comes back if you undo the change.",
            "{n} moves that you told no longer fit. They come back if you undo the change.",
            len(story.set_aside),
        )
        side = el(
            ".stack",
            switch(tr("Who was mano"), "seat", seats, str(story.seat)),
            el(
                ".options",
                self._score(0),
                self._score(1),
                self._folded("rules", tr("House rules"), rule_switches(story.rules)),
                story.rules.flor and flor,
            ),
            el("p.fine", tr("The points are those from before this hand was dealt.")),
            el("p.notice", aside) if story.set_aside and ready else None,
            button(tr("Now, the moves"), "begin", style="primary", disabled=not ready),
        )
        return el(".game.looking", el(".stack", hand, picker), side, data_key="form")

    # The moves

    def _tell(self, story: Story) -> Message:
        heard = len(self._story.view.table.log)
        self._saved.tell(story)
        self._hint, self._begun, self._asking = None, True, False
        return joined(*narrate(story.view)[heard:], self._prompt)

    def on_play(self, step: str) -> Message:
        return self._tell(self._story.then(step))

    def on_take_back(self, _value: str) -> Message:
        return joined(tr("Move taken back."), self._tell(self._story.undone()))

    def on_edit(self, _value: str) -> None:
        self._hint, self._begun = None, False

    def on_another(self, _value: str) -> Message:
        if self._story.finished or not self._story.steps:
            return self.on_drop(_value)
        self._asking = True
        return _DROP

    def on_keep(self, _value: str) -> None:
        self._asking = False

    def on_drop(self, _value: str) -> Message:
        self._saved.restart()
        self.forget()
        return tr("Pick your three cards.")

    def on_advise(self, _value: str) -> Message:
        view = self._story.view
        self._hint = move_step(view, view.legal(), self.context.coach.advise(view))
        return self._hint.spoken

    def on_judge(self, _value: str) -> Message:
        story = self._story
        reviewer = Reviewer(self.context, [story.played], keep=story.finished)
        self.open_part("judge", reviewer)
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if opener == "judge" and self.draws(opener):
            self.on_judge("")

    @property
    def _own_turn(self) -> bool:
        return not self._story.awaits_count and bool(self._story.view.legal())

    @property
    def _prompt(self) -> Message:
        if self._story.awaits_count:
            return tr("What count did your rival say?")
        if self._story.finished:
            return tr("The hand is over.")
        if self._own_turn:
            return tr("What did you play or say?")
        return tr("What did your rival play or say?")

    def _choices(self, hinted: Action | None) -> list[Node | None]:
        story = self._story
        view, steps = story.view, story.next_steps
        if story.awaits_count:
            counts = [
                button(capital(tr("son buenas")), "play", step, "whole")
                if step == SON_BUENAS
                else button(step, "play", step)
                for step in steps
            ]
            note = tr("Only the counts that fit the cards played, and yours, are offered.")
            return [el(".numbers", counts), el("p.fine", note)]
        calls = [step for step in steps if isinstance(step, Call)]
        if self._own_turn:
            return [el(".calls", call_buttons(view, calls, hinted))]
        cards = [step for step in steps if isinstance(step, Card)]
        note = tr("A dimmed card is yours, has been played, or does not fit what was said.")
        return [
            el(".calls", [button(call_label(view, call), "play", call) for call in calls]),
            self._picker("play", cards) if cards else None,
            el("p.fine", note) if cards else None,
        ]

    def _tools(self) -> Node:
        story = self._story
        tools = [button(tr("Take back"), "take_back", style="quiet", disabled=not story.steps)]
        if story.played.turns:
            tools.append(button(tr("Judge my moves"), "judge", style="primary" * story.finished))
        if self._own_turn and not self._hint:
            tools.append(button(tr("Ask the coach"), "advise", style="bulb"))
        return el(".tools", tools, data_key="tools")

    def _leaving(self) -> Node:
        if self._asking:
            drop = button(tr("Drop it"), "drop")
            return confirmation(_DROP, drop, tr("Keep it"), "keep", "drop")
        another = button(tr("Set up another hand"), "another", style="quiet")
        edit = button(tr("Change cards or score"), "edit", style="quiet")
        return el(".tools", edit, another, data_key="leave")

    def _table(self) -> Node:
        view, steps = self._story.view, self._story.next_steps
        hinted = self._hint.move if self._hint else None
        hand = [playable(face, hinted) if face in steps else card(face) for face in view.held]
        ask = el("p.ask", self._prompt, tabindex=-1, data_focus=True)
        key = str(len(self._story.steps))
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
        if self._part:
            return self._part.draw()
        return self._form() if self._in_form else self._table()
