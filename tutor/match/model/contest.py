"""A match between people, of one game or the best of three, rebuilt from its events.

People keep their chair, and even chairs are side 0. The engine's seats turn with each hand.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Score
from tutor.engine.signs import Sign, Signs
from tutor.engine.view import View
from tutor.multiplayer.tables.model.options import TableOptions

VERSION = 1
PERSON, BOT, CLOCK = "person", "bot", "clock"  # who chose a move


class Event(NamedTuple):
    kind: str  # docs/format.md lists them
    data: dict[str, Any]


class Signalled(NamedTuple):
    signs: Signs
    at: int  # how many actions came before them


class Remark(NamedTuple):
    number: int  # its place among the events
    chair: int
    phrase: str
    at: int


class Notes(NamedTuple):
    """What went on around one hand. `at` counts the actions before it."""

    game: int
    mano: int  # a chair
    signs: Mapping[int, Signalled] = {}  # by chair
    remarks: tuple[Remark, ...] = ()
    timeouts: frozenset[int] = frozenset()  # each `at` where the clock moved for someone
    hints: Mapping[int, int] = {}  # by `at`, the last step that the player to act was shown


class Standing(NamedTuple):
    """By side."""

    score: Score = (0, 0)  # of the latest game
    won: Score = (0, 0)  # games
    points: Score = (0, 0)  # over all the games
    winner: int | None = None
    leaver: int | None = None  # the chair that forfeited


class Sight(NamedTuple):
    """All that one chair knows of the match. An onlooker's is from chair 0, with no cards."""

    chair: int
    view: View
    turn: int  # names this moment: a move is made for one turn only
    hand: int  # from 1, over all the games
    game: int  # from 1
    chairs: tuple[int, ...]  # by seat of the view
    standing: Standing
    remarks: tuple[Remark, ...]  # of this hand
    timeouts: frozenset[int]
    missed: tuple[int, ...]  # by chair, how many turns in a row
    hint: int  # the last step shown for this turn
    deserted: bool  # the clock called it off


@dataclass(frozen=True, slots=True)
class Contest:
    options: TableOptions
    seed: str = ""
    length: int = 0
    turn: int = 0
    games: tuple[Match, ...] = ()
    notes: tuple[Notes, ...] = ()  # one for each hand
    missed: Mapping[int, int] = field(default_factory=dict)
    leaver: int | None = None
    called_off: str | None = None  # by whom

    @property
    def hand(self) -> Hand:
        return self.games[-1].hand

    @property
    def hands(self) -> list[Hand]:
        return [hand for game in self.games for hand in game.hands]

    def seat_of(self, chair: int, hand: int = -1) -> int:
        return (chair - self.notes[hand].mano) % self.options.seats

    @property
    def to_act(self) -> int | None:
        """A chair; None between hands and after the match."""
        seat = None if self.over else self.hand.to_act
        return None if seat is None else (seat + self.notes[-1].mano) % self.options.seats

    @property
    def standing(self) -> Standing:
        if not self.games:
            return Standing()
        manos = {notes.game: notes.mano for notes in self.notes}  # of each game's last hand
        scores = [
            game.hand.table.score[:: -1 if manos[index] % 2 else 1]
            for index, game in enumerate(self.games)
        ]
        even, odd = ([score[side] for score in scores] for side in (0, 1))
        target = self.options.rules.target
        won = even.count(target), odd.count(target)
        winner = won.index(max(won)) if 2 * max(won) > self.options.games else None
        if self.leaver is not None:
            winner = 1 - self.leaver % 2
        return Standing((even[-1], odd[-1]), won, (sum(even), sum(odd)), winner, self.leaver)

    @property
    def over(self) -> bool:
        if self.called_off or self.leaver is not None:
            return True
        return self.hand.table.match_over and self.standing.winner is not None

    def view(self, chair: int) -> View:
        sent = {self.seat_of(c): each.signs for c, each in self.notes[-1].signs.items()}
        return self.hand.view(self.seat_of(chair)).with_signs(sent)

    def sight(self, chair: int | None) -> Sight:
        notes, seats, view = self.notes[-1], self.options.seats, self.view(chair or 0)
        acting = chair is not None and chair == self.to_act
        return Sight(
            chair or 0,
            replace(view, dealt=(), signs=()) if chair is None else view,
            self.turn,
            len(self.notes),
            len(self.games),
            tuple((notes.mano + seat) % seats for seat in range(seats)),
            self.standing,
            notes.remarks,
            notes.timeouts,
            tuple(self.missed.get(each, 0) for each in range(seats)),
            notes.hints.get(len(self.hand.actions), 0) if acting else 0,
            self.called_off == CLOCK,
        )

    def seen_by(self, event: Event) -> list[int]:
        """The chairs that may know all of it. Of a deal, each knows only its own cards."""
        seats = self.options.seats
        if event.kind == "signs":
            return list(range(event.data["chair"] % 2, seats, 2))
        if event.kind == "hint":
            return [event.data["chair"]]
        return [] if event.kind in ("start", "deal") else list(range(seats))

    def dice(self) -> Random:
        """The same for every server that would make this turn's move or deal."""
        return Random(f"{self.seed}/{self.turn}")

    def next_deal(self) -> Event:
        """Mano is drawn for the first hand, and then goes round, from one game to the next too."""
        dice, seats = self.dice(), self.options.seats
        mano = (self.notes[-1].mano + 1) % seats if self.notes else dice.randrange(seats)
        dealt = Hand.deal(dice, seats=seats).dealt
        return Event("deal", {"mano": mano, "hands": [" ".join(cards) for cards in dealt]})

    def after(self, event: Event) -> "Contest":
        """The engine raises if it is a move or a deal that cannot be made."""
        return replace(self, length=self.length + 1, **self._changes(*event))

    def _changes(self, kind: str, data: dict[str, Any]) -> dict[str, Any]:
        match kind:
            case "start":
                return {"seed": data["seed"]}
            case "deal":
                return self._dealt(data["mano"], data["hands"])
            case "leave":
                chair = data["chair"]
                missed = self.missed.get(chair, 0) + 1 if data.get("by") == CLOCK else 0
                return {"leaver": chair, "missed": {**self.missed, chair: missed}}
            case "call_off":
                return {"called_off": data.get("by", PERSON)}
        notes, at, chair = self.notes[-1], len(self.hand.actions), data["chair"]
        late = data.get("by") == CLOCK
        # Anything that a person does shows that they are still there.
        changes: dict[str, Any] = {
            "missed": {**self.missed, chair: self.missed.get(chair, 0) + 1 if late else 0}
        }
        match kind:
            case "play":
                games = (*self.games[:-1], self.games[-1].play(data["action"]))
                changes.update(games=games, turn=self.turn + 1)
                notes = notes._replace(timeouts=notes.timeouts | {at}) if late else notes
            case "signs":
                sent = Signalled(tuple(map(Sign, data["signs"])), at)
                notes = notes._replace(signs={**notes.signs, chair: sent})
            case "say":
                remark = Remark(self.length, chair, data["phrase"], at)
                notes = notes._replace(remarks=(*notes.remarks, remark))
            case "hint":
                notes = notes._replace(hints={**notes.hints, at: data["step"]})
            case _:
                raise ValueError(f"a match has no event {kind!r}")
        return {**changes, "notes": (*self.notes[:-1], notes)}

    def _dealt(self, mano: int, hands: list[str]) -> dict[str, Any]:
        if self.games and self.games[-1].winner is None:
            games = (*self.games[:-1], self.games[-1].followed_by(hands))
        else:
            games = (*self.games, Match((Hand.from_cards(hands, self.options.rules),)))
        notes = (*self.notes, Notes(len(games) - 1, mano))
        return {"games": games, "notes": notes, "turn": self.turn + 1}
