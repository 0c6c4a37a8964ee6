"""What one player sees of a match: the felt, and the controls beside it."""

from dataclasses import dataclass

from tutor.coach.bots import OPPONENTS
from tutor.engine.calls import Action
from tutor.engine.signs import Signs, signs_for
from tutor.match.model.contest import Sight
from tutor.match.widgets import sign_picker
from tutor.match.widgets.hint import HintStep, hint_button
from tutor.multiplayer.play.widgets import confirming, narration, talk, turn
from tutor.multiplayer.play.widgets.match_review import BY_GAME
from tutor.multiplayer.tables.model.table import SharedTable, TableStatus
from tutor.text.messages import tr
from tutor.text.seats import Names
from tutor.ui import felt
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons, call_group, held_cards
from tutor.ui.pieces import button

FOLD, LEAVE, TALK, SIGNS = "fold", "leave", "talk", "signs"  # what can be open, one at a time


def may_signal(sight: Sight) -> bool:
    view = sight.view
    return bool(view.partners) and view.table.to_act is not None and not view.signs_of(view.seat)


@dataclass(frozen=True)
class Seen:
    """One moment of a match, from one chair."""

    table: SharedTable
    sight: Sight
    names: Names
    lines: list[narration.Line]
    muted: bool
    lang: str

    @property
    def mine(self) -> bool:
        """Whether it is their turn."""
        return self.table.status is TableStatus.PLAYING and bool(self.sight.view.legal())

    @property
    def series(self) -> bool:
        return self.table.options.games > 1

    def _note(self, chair: int) -> Node | None:
        place = self.table.chairs[chair]
        if turn.is_away(place) and chair != self.sight.chair:
            return el("p.seat-note.away", tr("offline"), data_key="away")
        if place.bot and not self.sight.view.partners:
            return el("p.seat-note", OPPONENTS[place.bot].title, data_key="bot")
        return None

    def felt(self, bubbles: talk.Bubbles, opened: str | None, hinted: Action | None) -> Node:
        """It is brought into view at the start, and whenever a long list under it is shut."""
        sight, view = self.sight, self.sight.view
        beside = {
            seat: [
                self._note(chair),
                None if self.muted and chair != sight.chair else bubbles.draw(chair, self.lang),
            ]
            for seat, chair in enumerate(sight.chairs)
        }
        hand = held_cards(view, view.legal() if self.mine else (), hinted)
        won = narration.mine_first(sight, sight.standing.won)
        games = tr("Best of three · game {n} · won {mine}, lost {theirs}", n=sight.game, **won)
        drawn = felt.table(view, hand, names=self.names, beside=beside)
        return el(
            "",
            self.series and el("p.series", games),
            el("", drawn, data_key=f"hand{sight.hand}"),
            data_key="felt",
            data_summon=None if opened in (TALK, SIGNS) else f"table:{self.table.id}",
        )

    def _calls(self, opened: str | None, hinted: Action | None) -> Node | None:
        view = self.sight.view
        if opened == FOLD:
            return confirming.ask_fold(view, self.series)
        buttons = call_buttons(view, view.legal(), hinted, fold=FOLD, series=self.series)
        return call_group(buttons, data_key=f"calls{self.sight.turn}") if buttons else None

    def _prompt(self, opened: str | None, hint: HintStep | None) -> Node:
        """What must be in view when their turn comes. Its first row never moves."""
        sight, true = self.sight, " ".join(signs_for(self.sight.view.dealt))
        row = el(
            ".turn-row",
            turn.turn_bar(self.table, sight, self.names),
            may_signal(sight) and button(tr("Send señas"), "ready", true, "bulb"),
            button(tr("Talk"), "open", TALK, aria_expanded=opened == TALK),
        )
        summon = f"turn:{sight.turn}" if self.mine else None
        return el(
            ".prompt",
            row,
            hint and hint.node,
            self._calls(opened, hint.move if hint else None),
            data_key="prompt",
            data_summon=summon,
        )

    def _drawer(self, opened: str | None, chosen: Signs) -> Node | None:
        if opened == TALK:
            return talk.phrase_picker(self.sight, self.muted, self.lang)
        if opened == SIGNS:
            return sign_picker.picker(self.sight.view, chosen, (tr("Close"), tr("Send them")))
        return None

    def _tools(self, opened: str | None, hint: HintStep | None) -> Node | None:
        tools = []
        if self.table.options.hints and self.mine and not hint:
            tools.append(hint_button())
        if may_signal(self.sight) and opened != SIGNS:
            tools.append(button(tr("Choose my señas"), "open", SIGNS, "quiet"))
        return el(".tools", tools, data_key="tools") if tools else None

    def controls(self, opened: str | None, hint: HintStep | None, chosen: Signs) -> list[object]:
        warning = turn.missed_warning(self.table, self.sight)
        leave = button(tr("Leave the match"), "open", LEAVE, "quiet.leaving")
        return [
            self._prompt(opened, hint),
            warning and el("p.notice", warning, data_key="missed"),
            self._drawer(opened, chosen),
            self._tools(opened, hint),
            hint and hint.move and self.series and el("p.fine", BY_GAME),
            narration.latest(self.sight, self.names, self.lines),
            confirming.ask_leave(self.table) if opened == LEAVE else leave,
        ]
