"""How a match between people ended, and where to go from there."""

from collections.abc import Callable

from tutor.match.model.sight import Sight
from tutor.multiplayer.chips.widgets import payout_node, spoken_payout
from tutor.multiplayer.tables.model import CLOSED, SharedTable, TableStatus
from tutor.multiplayer.tables.service.player_actions import PlayerActions
from tutor.multiplayer.tables.widgets import chair_name, table_terms
from tutor.multiplayer.tournaments.widgets import TournamentCard
from tutor.text.messages import Message, joined, tr
from tutor.text.names import short_name
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.presses import Spoken


def result_of(sight: Sight) -> str:
    """A word for the page's styles and scripts: won, lost or called_off."""
    winner = sight.standing.winner
    return "called_off" if winner is None else "won" if winner == sight.chair % 2 else "lost"


def _verdict(sight: Sight) -> Message:
    teams = sight.seats > 2
    return {
        "called_off": tr("The match was called off."),
        "won": tr("Your side wins!") if teams else tr("You win!"),
        "lost": tr("The rivals win.") if teams else tr("Your rival wins."),
    }[result_of(sight)]


def _how(table: SharedTable, sight: Sight) -> Message:
    standing, leaver = sight.standing, sight.standing.leaver
    if sight.deserted:
        return tr("Both sides were missing their turns, so nobody wins or loses.")
    if standing.winner is None:
        return tr("Your teacher stopped it, so nobody wins or loses.")
    if leaver is not None:
        own, other = tr("You left the match."), tr("{who} left the match.")
        if sight.missed[leaver] >= table.options.most_missed:
            own = tr("You missed too many turns in a row.")
            other = tr("{who} missed too many turns in a row.")
        return own if leaver == sight.chair else other.given(who=chair_name(table, leaver))
    text, (mine, theirs) = tr("Final score: {mine} to {theirs}."), sight.score
    if table.options.games > 1:
        text, (mine, theirs) = tr("Games: {mine} to {theirs}."), sight.own_first(standing.won)
    return text.given(mine=mine, theirs=theirs)


def _invitation(table: SharedTable, to: SharedTable) -> Message:
    who = tuple(short_name(person.name) for person in to.people)
    if to.arranged:
        return tr("Your teacher has your next table ready.")
    if to.id == table.rematch:
        return tr("Ready for a rematch: {who}.", who=who)
    return tr("A seat is kept for you at another table, with {who}.", who=who)


class MatchEnding:
    """The result and the ways on. It is made anew on any news, as the others go on choosing."""

    def __init__(self, player: PlayerActions, table: SharedTable, sight: Sight) -> None:
        self._player, self._table, self._sight = player, table, sight
        lobby = player.lobby()
        self._room = lobby.room
        invitations = () if lobby.room.closed else lobby.invitations
        self._invitations = sorted(invitations, key=lambda each: not each.arranged)
        self._paid, self._purse = player.payout(table), player.purse()
        self._tournament = TournamentCard(player)

    def rematch(self) -> None:
        self._player.rematch(self._table.id)

    def sit(self, table: str) -> None:
        self._player.sit(table)

    def decline(self, table: str) -> Message:
        self._player.decline(table)
        return tr("Invitation declined.")

    def lobby(self) -> None:
        self._player.leave(self._table.id)

    def news(self) -> dict[str, Message]:
        """What a screen reader should have heard, each under a key of its own."""
        table, sight, paid = self._table, self._sight, self._paid
        told = joined(_how(table, sight), paid and spoken_payout(paid))
        invited = {to.id: _invitation(table, to) for to in self._invitations}
        return {"ending": joined(_verdict(sight), told), **invited}

    def _rematch_button(self, label: Message) -> Node:
        """A seat that is kept elsewhere comes before it."""
        elsewhere = any(to.id != self._table.rematch for to in self._invitations)
        style = "" if elsewhere else "primary"
        stake = self._room.stake(self._table.options.stake)  # chips may have been turned on
        detail = tr("for {n} chips", n=stake) if stake else None
        return button(label, self.rematch, style=style, detail=detail)

    def _offer(self, to: SharedTable) -> Node:
        words = _invitation(self._table, to)
        if to.id == self._table.rematch:
            accept = self._rematch_button(tr("Accept the rematch"))
            return el(".stack", el("p.remark", words), accept, data_key=to.id)
        go = button(tr("Go to that table"), self.sit, to.id, style="primary")
        decline = None if to.arranged else button(tr("Decline"), self.decline, to.id)
        terms = el("p.remark", words, " ", el("small", table_terms(to.options)))
        return el(".stack", terms, el(".tools", go, decline), data_key=to.id)

    def offers(self) -> list[Node]:
        """Who is waiting for them, and the way there. It is shown above their review too."""
        return [self._offer(to) for to in self._invitations]

    def _gone(self) -> Node | None:
        """So that nobody waits for a rematch with someone who has walked away."""
        near, people = (self._table.id, self._table.rematch), self._table.people
        here = {p.id for p in people if p.online and p.table and p.table in near}
        gone = tuple(short_name(p.name) for p in people if p.id not in {self._player.id, *here})
        return el("p.fine", tr("No longer at this table: {who}.", who=gone)) if gone else None

    def _onward(self) -> list[Node | None]:
        if self._room.closed:
            return [el("p.remark", CLOSED)]
        table = self._table
        # A rematch with someone who has another round to play would hold the tournament up.
        wanted = any(self._tournament.awaits(person.id) for person in table.people)
        if table.status is not TableStatus.OVER or wanted:
            return [*self.offers()]
        asked = any(to.id == table.rematch for to in self._invitations)
        rematch = None if asked else self._rematch_button(tr("Rematch"))
        return [*self.offers(), rematch, self._gone()]

    def draw(self, review: Callable[[], Spoken] | None) -> Node:
        table, sight = self._table, self._sight
        verdict = el("p.big", _verdict(sight), tabindex=-1, data_focus=True)
        reviewing = review and button(tr("Review the match"), review, style="bulb")
        card = el(
            f".box.stack.ending.{result_of(sight)}",
            el(".centre", verdict, el("p", _how(table, sight))),
            self._paid and payout_node(self._paid, self._purse),
            el(".stack", self._onward(), data_key="onward"),
            el(".tools", reviewing, button(tr("Back to the lobby"), self.lobby)),
            data_key="ending",
        )
        # Brought into view together, or a phone would not show that there is a next round.
        standings, summon = self._tournament.draw(self._room.closed), f"ending:{table.id}"
        return el(".stack.aftermath", card, standings, data_key="result", data_summon=summon)
