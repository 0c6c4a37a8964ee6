"""A match between people, from one chair: what each press does, and what is news."""

from tutor.engine.calls import Call
from tutor.engine.signs import Sign, Signs
from tutor.learners.preferences import has_muted, set_muted
from tutor.match.model.hints_used import MOVE_STEP, THINK_STEP
from tutor.match.model.table_talk import PHRASES
from tutor.match.widgets import hint, sign_picker
from tutor.multiplayer.play.service.playing import Place
from tutor.multiplayer.play.widgets import confirming, narration, turn
from tutor.multiplayer.play.widgets.ending import Ending, result_of
from tutor.multiplayer.play.widgets.match_review import MatchReviewer
from tutor.multiplayer.play.widgets.player_felt import FOLD, LEAVE, SIGNS, Seen, may_signal
from tutor.multiplayer.play.widgets.talk import Bubbles
from tutor.multiplayer.tables.model.table import Player, SharedTable, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets.player_names import names_at
from tutor.multiplayer.tables.widgets.screen import Screen
from tutor.text.messages import Message, joined
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.part import ShowsPart

_OF_A_TURN, _OF_A_HAND = ("play", "fold", "hint"), ("sign", "ready")


class MatchScreen(ShowsPart, Screen):
    _place: Place
    _seen: Seen
    _bubbles: Bubbles

    def __init__(self, context: Context, player: PlayerActions) -> None:
        super().__init__(context, player)
        self._muted = has_muted(player.learner)
        self._heard: set[str] | None = None  # the keys of what has been read out
        self._opened: str | None = None
        self._hint: hint.HintStep | None = None
        self._chosen: Signs = ()  # picked, and not sent yet
        self._ending: Ending | None = None
        self._reviewable = False

    def follow(self, me: Player, table: SharedTable | None) -> Message | None:
        assert table is not None
        if self._heard is None:
            self._place = Place(self.player.learner, table)
            before = sight = self._place.sight
            self._bubbles = Bubbles(sight)
        else:
            self._place.follow(table)
            before, sight = self._seen.sight, self._place.sight
        if table.status is not TableStatus.PLAYING:
            self._reviewable = self._reviewable or bool(self._place.played())
            self._ending = Ending(self.player, table, sight)
        if sight.turn != before.turn:
            self._hint = None
            self._shut(FOLD)
        if sight.hand != before.hand or not may_signal(sight):
            self._chosen = ()
            self._shut(SIGNS)
        names = names_at(table, sight)
        lines = narration.story(sight, names, self._muted)
        self._seen = Seen(table, sight, names, lines, self._muted, self.context.lang)
        self._bubbles.follow(sight, self.player.learner.clock())
        return self._news()

    def _shut(self, part: str) -> None:
        self._opened = None if self._opened == part else self._opened

    def _news(self) -> Message | None:
        seen = self._seen
        now = self._ending.news() if self._ending else turn.told(seen.table, seen.sight, seen.names)
        told = {**narration.told(seen.sight, seen.names, seen.lines), **now}
        fresh = [words for key, words in told.items() if key not in (self._heard or ())]
        self._heard = set(told)
        return joined(*fresh) if fresh else None

    @property
    def step(self) -> str:
        return f"{self._seen.sight.hand}:{self._seen.sight.turn}"

    def accepts(self, act: str, step: str) -> bool:
        if act in _OF_A_HAND:
            return step.partition(":")[0] == str(self._seen.sight.hand)
        return act not in _OF_A_TURN or step == self.step

    def carries(self, act: str, value: str) -> bool:
        """Whatever was opened to reach these may have been opened under another kernel."""
        if self._ending:
            return False
        if act == "ready":
            return may_signal(self._seen.sight) and sign_picker.is_choice(value)
        if (act, value) == ("hint", hint.SHOW_MOVE):
            return bool(self._seen.sight.hint)
        if (act, value) == ("play", Call.MAZO):
            return Call.MAZO in self._seen.sight.view.legal()
        return act == "forfeit" or (act == "say" and value in PHRASES)

    def on_play(self, action: str) -> None:
        self._place.play(self._seen.sight.turn, action)

    def on_fold(self, _value: str) -> Message:
        self._opened = FOLD
        return confirming.fold_question(self._seen.sight.view)

    def on_open(self, part: str) -> Message | None:
        self._opened = None if self._opened == part else part
        return confirming.leave_question(self._seen.table) if self._opened == LEAVE else None

    def on_close(self, _value: str) -> None:
        self._opened = None

    def on_say(self, phrase: str) -> None:
        self._place.say(phrase)
        self._opened = None

    def on_mute(self, _value: str) -> None:
        set_muted(self.player.learner, not self._muted)
        self._muted = not self._muted

    def on_sign(self, name: str) -> Message:
        cards = self._seen.sight.view.dealt
        self._chosen = sign_picker.tapped(self._chosen, Sign(name), cards)
        return sign_picker.remark(self._chosen, cards)

    def on_ready(self, value: str) -> None:
        if signs := tuple(map(Sign, value.split())):
            self._place.signal(self._seen.sight.hand, signs)
        self._shut(SIGNS)

    def on_hint(self, value: str) -> Message:
        sight, view = self._seen.sight, self._seen.sight.view
        if value == hint.SHOW_MOVE:
            self._place.take_hint(sight.turn, MOVE_STEP)
            advice, series = self.context.coach.advise(view), self._seen.series
            self._hint = hint.move_step(view, view.legal(), advice, fold=FOLD, series=series)
        else:
            self._place.take_hint(sight.turn, THINK_STEP)
            self._hint = hint.think_step(view, view.legal())
        self._opened = None
        return self._hint.spoken

    def on_forfeit(self, _value: str) -> None:
        self.player.leave(self._seen.table.id, forfeit=True)

    def on_lobby(self, _value: str) -> None:
        self.player.leave(self._seen.table.id)

    def on_rematch(self, _value: str) -> None:
        self.player.rematch(self._seen.table.id)

    def on_review_match(self, _value: str) -> Message:
        place = self._place
        reviewer = MatchReviewer(self.context, place.table, place.chair, place.played())
        self.open_part(place.table.id, reviewer)
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if self._reviewable and opener == self._place.table.id:
            self.on_review_match("")

    def draw(self) -> Node:
        seen, ending = self._seen, self._ending
        if ending and self._part:
            body = [*ending.offers(), self._part.draw()]
        else:
            side = (
                [
                    ending.draw(self._reviewable),
                    narration.latest(seen.sight, seen.names, seen.lines),
                ]
                if ending
                else seen.controls(self._opened, self._hint, self._chosen)
            )
            felt = seen.felt(self._bubbles, self._opened, self._hint.move if self._hint else None)
            body = [el(".game", felt, el(".stack.side", *side))]
        return el(
            ".stack.match",
            body,
            data_key=seen.table.id,
            data_turn=str(seen.sight.turn),
            data_mine=seen.mine,
            data_result=ending and result_of(seen.sight),
            data_title=joined("●", turn.YOUR_TURN) if seen.mine else None,
        )
