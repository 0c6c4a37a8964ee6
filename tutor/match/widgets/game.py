"""What practice and guided hands share: the table, its buttons, hints and taking back."""

from typing import Any, Generic, TypeVar

from tutor.engine.calls import Action
from tutor.engine.errors import IllegalMoveError
from tutor.engine.signs import Sign, Signs
from tutor.engine.view import View
from tutor.match.model.game import Game, GameEvent, signs_event
from tutor.match.model.hints_used import MOVE_STEP, THINK_STEP, HeldMove
from tutor.match.service.games import SavedGame
from tutor.match.widgets import hint, news, sign_picker, teamwork
from tutor.match.widgets.tutor_mode import warning
from tutor.questions.model.count_announcing import SAY_COUNT
from tutor.questions.model.replies import UnreadableError
from tutor.questions.widgets.question import named_number_form, spoken_feedback
from tutor.text.messages import Message, joined, sentence, tr
from tutor.text.moves import why_refused
from tutor.text.seats import duel_of
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons, call_group, held_cards
from tutor.ui.pieces import button, card
from tutor.ui.saved_panel import SavedPanel

_MOVES = ("play", "bot", "say", "warn")  # the events that carry on from where the hand was
S = TypeVar("S", bound=SavedGame[Any])


class GamePanel(SavedPanel, Generic[S]):
    def __init__(self, context: Context, saved: S) -> None:
        self.saved = saved
        super().__init__(context, saved.journal)

    @property
    def game(self) -> Game:
        game: Game = self.saved.game
        return game

    def load(self) -> None:
        self.saved.load(self.context.rules)

    def forget(self) -> None:
        self._hint: hint.HintStep | None = None
        self._problem: Message | None = None
        self._chosen: Signs = ()  # picked, and not sent yet

    @property
    def _hinted(self) -> Action | None:
        return self._hint.move if self._hint else None

    def coach_says(self) -> Message | None:
        return None

    @property
    def held(self) -> HeldMove | None:
        """The move that waits on a warning."""
        return None

    def after_hand(self) -> list[Node]:
        """What to offer once the hand is over."""
        raise NotImplementedError

    def dealt(self) -> Message:
        """What a screen reader should hear of a hand that has just begun."""
        game = self.game
        return joined(
            teamwork.duel_begins(game),
            *news.story(game),
            None if game.watching else tr("You hold {cards}.", cards=game.view().held),
            *sign_picker.heard(game.view()),
            sign_picker.ASK if game.signing else None,
            self.coach_says(),
        )

    def _apply(self, event: GameEvent) -> Message:
        """Returns what a screen reader should hear of it."""
        heard = len(self.game.view().table.log)
        try:
            self.saved.apply(event)
        except IllegalMoveError as error:
            self._problem = sentence(why_refused(error.reason))
            return self._problem
        except UnreadableError as error:
            self._problem = error.message
            return self._problem
        self.forget()
        if event.kind not in _MOVES:
            return self.dealt()
        grade = self.game.announcement
        return joined(
            spoken_feedback(grade) if grade and event.kind == "say" else None,
            *news.story(self.game)[heard:],
            tr("Say your count.") if self.game.owes_count else self.coach_says(),
            teamwork.for_the_side(self.game.view()) if self.game.offered() else None,
        )

    def on_sign(self, name: str) -> Message:
        cards = self.game.view().dealt
        self._chosen = sign_picker.tapped(self._chosen, Sign(name), cards)
        return sign_picker.remark(self._chosen, cards)

    def offers(self, act: str, value: str) -> bool:
        """The señas may have been picked, or the hint opened, under another kernel."""
        if act == "ready" and super().offers(act, " ".join(self._chosen)):
            return sign_picker.is_choice(value)
        if (act, value) == ("hint", hint.SHOW_MOVE) and super().offers(act, ""):
            return bool(self.game.help.hint)
        return super().offers(act, value)

    def on_signal(self, _value: str) -> Message:
        self._apply(GameEvent("signal"))
        return sign_picker.ASK

    def on_ready(self, value: str) -> Message:
        spoken = self._apply(signs_event(self.game.seat, tuple(map(Sign, value.split()))))
        if self.game.match.hand.actions:  # they have heard the story so far
            return joined(*sign_picker.heard(self.game.view()), self.coach_says())
        return spoken

    def on_play(self, action: str) -> Message:
        return self._apply(GameEvent("play", action))

    def on_bot(self, _value: str) -> Message:
        return self._apply(self.game.bot_event())

    def on_say(self, text: str) -> Message:
        return self._apply(GameEvent("say", text))

    def on_take_back(self, _value: str) -> Message:
        self._apply(GameEvent("take_back"))
        held = tr("You hold {cards}.", cards=self.game.view().held)
        return joined(tr("Move taken back."), held, self.coach_says())

    def on_replay(self, _value: str) -> Message:
        return self._apply(GameEvent("replay"))

    def on_hint(self, value: str) -> Message:
        game = self.game
        # After a warning, a step already seen has not been enough.
        further = value == hint.SHOW_MOVE or (game.held and game.help.hint)
        step = MOVE_STEP if further and game.hint_steps > 1 else THINK_STEP
        events = [GameEvent("think")] if game.held else []
        if step > game.help.hint:
            events.append(GameEvent("hint", str(step)))
        if events:
            self.saved.apply(*events)
        view, offered = game.view(), game.offered()
        if step == MOVE_STEP:
            self._hint = hint.move_step(view, offered, game.advice(), game.planned())
        elif game.hint_steps > 1:
            self._hint = hint.think_step(view, offered)
        else:
            self._hint = hint.only_step(view, offered, game.planned())
        return self._hint.spoken

    def draw_game(self, *extra: object, score: bool = True) -> Node:
        game, view = self.game, self.game.view()
        words, moving = self.coach_says(), game.bot_to_move and not game.signing
        timer = el("span", data_act="bot", data_after=teamwork.pause(game)) if moving else None
        binding = None if self.held or self._hint or game.signing else teamwork.for_the_side(view)
        remark = binding and el("p.remark", binding, data_key="binding")
        coach = words and el("p.coach", el("b", tr("Coach")), " ", words, data_key="coach")
        retold = self._hinted and game.hint_steps > 1  # the move comes with the coach's words
        side = el(
            ".stack.side",
            None if retold else coach,
            self._hint and self._hint.node,
            game.hand_over and remark,
            self._controls(view),
            self._problem and el("p.notice", self._problem, data_key="problem", data_reveal=True),
            None if self._hint or self.held else news.correction(game),
            not game.hand_over and remark,
            None if self.held or game.signing or game.watching else self._tools(),
            game.may_signal and sign_picker.late_button(),
            teamwork.duels(game),
            None if self._hint else news.latest(game, prompt=not (self.held or words)),
            *extra,
        )
        key = f"{len(game.match.hands)}:{''.join(view.dealt)}"
        duel = duel_of(game.match, game.learner)
        drawn = felt.table(view, self._hand(view), score, flor=self.tells_flor, duel=duel)
        return el(".game", el("", drawn, data_key=key, data_reveal=True), side, timer)

    def _hand(self, view: View) -> list[Node]:
        game, offered = self.game, self.game.offered()
        if game.watching:
            done = game.learner in game.duellists
            return [] if done else [card(face) for face in game.match.cards_of(game.learner)]
        if self.held:
            doubted = self.held.action
            return [card(f, "wrong", "?") if f is doubted else card(f) for f in view.held]
        return held_cards(view, () if game.signing else offered, self._hinted)

    def _controls(self, view: View) -> Node | None:
        game = self.game
        if game.signing:
            return sign_picker.picker(view, self._chosen)
        if game.owes_count:
            options = [button(label, "say", value) for value, label in SAY_COUNT.options]
            return el(
                ".stack",
                el("p.ask", tr("Say your count."), tabindex=-1, data_focus=True),
                el(".answers", named_number_form("say", tr("Your count"), "count"), options),
                data_key="count",
                data_reveal=True,
            )
        if self.held:
            return warning(view, self.held)
        if game.hand_over:
            return el(".stack.over", self.after_hand(), data_key="over", data_reveal=True)
        if game.bot_to_move:
            return teamwork.waiting(game)
        buttons = call_buttons(view, game.offered(), self._hinted)
        if not buttons:
            return None
        waits = view.table.bets.waiting is not None
        reveal = waits or bool(view.partners)
        return call_group(buttons, data_key=f"calls{waits}", data_reveal=reveal)

    @property
    def gives_hints(self) -> bool:
        return True

    @property
    def tells_flor(self) -> bool:
        """Whether the score says that flor is played, or is not."""
        return True

    @property
    def forgives(self) -> bool:
        """Whether moves can be taken back."""
        return True

    def _tools(self) -> Node | None:
        game, tools = self.game, []
        unmoved = game.last_own_move is None
        if self.gives_hints and not self._hint:
            tools.append(hint.hint_button(disabled=not game.offered()))
        if self.forgives:
            tools.append(button(tr("Take back"), "take_back", style="quiet", disabled=unmoved))
            begun = not unmoved or game.seat in game.signals.sent
            tools.append(button(tr("Replay deal"), "replay", style="quiet", disabled=not begun))
        return el(".tools", tools, data_key="tools") if tools else None
