"""The sequences of cards that can be on the table, batched by how many there are and who won."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from tutor.coach.levels import COPIES, COUNT, DEALS, TYPES, tally, type_of
from tutor.coach.solver.maps import Array, Blend, Fork, Map, Pick
from tutor.engine.cards import Card
from tutor.engine.tricks import Tricks, judge_hand

# The engine judges the tricks, with one card standing for all that lose, tie or win.
_LED = Card("11e")
_REPLIES = {-1: Card("4e"), 0: Card("11o"), 1: Card("3e")}
LAST = 5  # cards on the table when only the last is left to come


def after_sign(tricks: Tricks, sign: int) -> Tricks:
    """After a lead, or a reply that loses (-1), ties or wins."""
    return tricks.after(_REPLIES[sign] if tricks.current else _LED)


@dataclass(frozen=True)
class Stage:
    """A seat's type is the levels that it still holds.

    Before the last card, all that its holder knows is whether it wins: those are their two types.
    """

    sequences: Array  # [batch, card], as levels
    order: tuple[int, ...] = ()  # the seat that played each
    tricks: Tricks = Tricks(2)  # noqa: RUF009 - it is immutable
    known: tuple[int, Array] | None = None  # a seat with one type, and its levels by batch
    # By level. A player whose last bets go by more than that tells more kinds of last card apart.
    kinds: ClassVar[Array] = np.zeros(COUNT, np.intp)

    @classmethod
    def at(cls, sequences: Array) -> Self:
        """All of them must have gone the same way."""
        tricks, order, first = Tricks(2), [], sequences[0]
        for index, level in enumerate(first):
            order.append(tricks.due)
            tricks = after_sign(tricks, int(np.sign(level - first[index - 1])))
        return cls(sequences, tuple(order), tricks)

    def knowing(self, seat: int, levels: Array) -> Self:
        """For one hand of that seat's, whose game is a small part of the whole."""
        return replace(self, known=(seat, np.sort(levels)[None]))

    @property
    def name(self) -> str:
        results = ("p" if side is None else str(side) for side in self.tricks.results)
        return f"{len(self.order)}{''.join(results)}"

    @cached_property
    def codes(self) -> Array:
        codes: Array = self.sequences @ COUNT ** np.arange(len(self.order))
        return codes

    def held(self, seat: int) -> Array:
        """[batch or 1, holding, card], weakest card first."""
        if self.known and self.known[0] == seat:
            return self.known[1][:, None]
        return TYPES[3 - self.order.count(seat)][None]

    @cached_property
    def types(self) -> tuple[int, int]:
        if len(self.order) == LAST:
            last = 2 * (int(self.kinds.max()) + 1)
            return (1, last) if self.tricks.due else (last, 1)
        return self.held(0).shape[1], self.held(1).shape[1]

    def dealt(self, seat: int) -> Array:
        """The three-card type of each holding: [batch, holding]."""
        played = self.sequences[:, np.array(self.order) == seat]
        return type_of(*played.T[..., None], *self.held(seat).transpose(2, 0, 1))

    @cached_property
    def deals(self) -> Array:
        """[batch, mano's holding, pie's holding]."""
        deals: Array = DEALS[self.dealt(0)[:, :, None], self.dealt(1)[:, None]]
        return deals

    @cached_property
    def weights(self) -> Blend:
        return Blend(np.ones(self.types) if len(self.order) == LAST else self.deals)

    @cached_property
    def _last_types(self) -> Array:
        """By [led level, last level]. The odd ones take the hand."""
        verdicts = [judge_hand(after_sign(self.tricks, sign).results) for sign in _REPLIES]
        wins = np.array([bool(v and v.side == self.tricks.due) for v in verdicts])
        levels = np.arange(COUNT)
        table: Array = 2 * self.kinds + wins[np.sign(levels - levels[:, None]) + 1]
        return table

    def types_of(self, seat: int) -> Array:
        """Each holding's, after the batch's first sequence."""
        if len(self.order) == LAST and seat == self.tricks.due:
            types: Array = self._last_types[self.sequences[0, -1], self.held(seat)[0, :, 0]]
            return types
        return np.arange(self.types[seat])

    def type_for(self, seat: int, dealt: Array) -> Array:
        """Of these three-card types, after the batch's first sequence. -1 where they do not fit."""
        types = np.full(len(TYPES[3]), -1)
        types[self.dealt(seat)[0]] = self.types_of(seat)
        found: Array = types[dealt]
        return found

    def enter(self, seat: int, reach: Array) -> Array:
        """From [batch, three-card type] to the [type, batch] that a sweep starts from."""
        held: Array = np.take_along_axis(reach, self.dealt(seat), axis=1).astype(np.float32)
        if len(self.order) == LAST and seat == self.tricks.due:
            held = held * self.deals.reshape(held.shape)
            last = self._last_types[self.sequences[:, -1]]
            held = np.stack([(held * (last == t)).sum(axis=1) for t in range(max(self.types))], 1)
        return held.T

    def next(self) -> Iterator[tuple[Self, tuple[Map, Map]]]:
        """Each way in which the next card can go, with the seats' maps into it."""
        seat, size = self.tricks.due, len(self.sequences)
        known = self.known[1] if self.known and self.known[0] == seat else None
        moves, parents = np.divmod(
            np.arange((COUNT if known is None else len(known.T)) * size), size
        )
        levels = moves if known is None else known[parents, moves]
        if len(self.order) + 1 == LAST:
            stage = self._after(moves, levels, parents, 0)
            yield stage, _by_seat(seat, Map(), self._into_last(stage))
            return
        possible = tally(self.sequences)[parents, levels] < COPIES[levels]
        signs = np.sign(levels - self.sequences[parents, -1]) if self.tricks.current else 0 * levels
        for sign in _REPLIES:
            if (kept := np.flatnonzero(possible & (signs == sign))).size:
                stage = self._after(moves[kept], levels[kept], parents[kept], sign)
                if known is None:
                    plays = self._plays(stage.held(seat)[0], levels[kept], parents[kept])
                else:
                    plays = Pick(kept, known.size)
                yield stage, _by_seat(seat, plays, Fork(parents[kept], size))

    def _after(self, moves: Array, levels: Array, parents: Array, sign: int) -> Self:
        seat, known = self.tricks.due, self.known
        if known:
            left = known[1][parents]
            if known[0] == seat:
                left = left[np.arange(len(left.T)) != moves[:, None]].reshape(len(left), -1)
            known = known[0], left
        longer = np.column_stack([self.sequences[parents], levels])
        return type(self)(longer, (*self.order, seat), after_sign(self.tricks, sign), known)

    def _plays(self, rest: Array, levels: Array, parents: Array) -> Pick:
        """A card is played by its place in the hand; of equal ones, the first."""
        held, size = self.held(self.tricks.due)[0], len(self.sequences)
        each = np.arange(COUNT)
        place = (rest[:, :, None] < each).sum(axis=1)
        flat = (place * len(held) + type_of(*rest.T[..., None], each)) * size
        return Pick(flat[:, levels] + parents, held.size * size)

    def _into_last(self, last: Self) -> Blend:
        """The follower's reach takes in the deals' weights, and splits into losing and winning."""
        follower = last.tricks.due
        deals = self.deals.swapaxes(1, 2) if follower else self.deals
        types = last._last_types[self.held(1 - follower).swapaxes(1, 2), self.held(follower)]
        return Blend(np.concatenate([deals * (types == t) for t in range(max(last.types))], axis=2))


def _by_seat(seat: int, own: Map, other: Map) -> tuple[Map, Map]:
    return (other, own) if seat else (own, other)
