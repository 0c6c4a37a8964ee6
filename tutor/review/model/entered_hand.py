"""A hand from a real table, as one player remembers it. The rival's unseen cards stay unknown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, TypeVar

from tutor.engine.calls import ACTIONS, Call
from tutor.engine.cards import DECK, Card, Cards, as_row
from tutor.engine.events import Moved
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score, parse_rules
from tutor.engine.table import Setup
from tutor.engine.unseen import PartialHand
from tutor.engine.view import View
from tutor.match.model.played_hand import PlayedHand
from tutor.questions.model.count_announcing import SON_BUENAS

T = TypeVar("T")


@dataclass(frozen=True)
class EnteredHand:
    """What the player has entered so far of a heads-up hand."""

    rules: Rules
    cards: Cards = ()  # the player's
    seat: int = 0
    score: Score = (0, 0)  # the player's, then the rival's
    rival_flor: bool = False
    steps: tuple[str, ...] = ()  # the actions, with what the rival announced where they did
    set_aside: tuple[str, ...] = ()  # later steps, which a change to the rest made impossible

    def with_rules(self, rules: Rules) -> "EnteredHand":
        mine, theirs = (min(points, rules.target - 1) for points in self.score)
        flor = self.rival_flor and rules.flor
        return replace(self, rules=rules, score=(mine, theirs), rival_flor=flor)

    def then(self, step: str) -> "EnteredHand":
        return replace(self, steps=(*self.steps, step), set_aside=())

    def undone(self) -> "EnteredHand":
        return replace(self, steps=self.steps[:-1], set_aside=())

    def fitted(self) -> "EnteredHand":
        """With as many of its steps as can still have happened, after the rest of it changed."""
        told, kept = self.steps + self.set_aside, replace(self, steps=())
        for step in told if len(self.cards) == 3 else ():
            if step not in kept.next_steps:
                break
            kept = kept.then(step)
        return replace(kept, set_aside=told[len(kept.steps) :])

    @property
    def _setup(self) -> Setup:
        flors = (1 - self.seat,) if self.rival_flor else ()
        return Setup(self.rules, self._by_seat(*self.score), flors)

    def _by_seat(self, own: T, rivals: T) -> tuple[T, T]:
        return (rivals, own) if self.seat else (own, rivals)

    @cached_property
    def _hand(self) -> PartialHand:
        """As far as it is told. It stops short of a quiero until the rival's count is."""
        seen = tuple(Card(step) for step in self.steps if step in DECK and step not in self.cards)
        hand = PartialHand.open(self._by_seat(self.cards, seen), self._setup)
        for step, then in zip_longest(self.steps, self.steps[1:]):
            if not hand.compares_counts(step):
                hand = hand.play(step) if step in ACTIONS else hand
            elif then:
                count = None if then == SON_BUENAS else int(then)
                hand = hand.play(step, self._by_seat(None, count))
        return hand

    @property
    def awaits_count(self) -> bool:
        """An envido or flor has been accepted, and what the rival announced is yet to be told."""
        return bool(self.steps) and self._hand.compares_counts(self.steps[-1])

    @property
    def played(self) -> PlayedHand:
        """The rival's unplayed cards in it are stand-ins, which must never be shown."""
        deal = self._by_seat(self.cards, self._hand.holdings(1 - self.seat)[0][0])
        actions = (event.action for event in self._hand.table.log if isinstance(event, Moved))
        hand = Hand.from_cards(deal, self.rules, self._setup.score)
        return PlayedHand(hand.play_all(actions), self.seat)

    @property
    def view(self) -> View:
        return View(self.seat, as_row(self.cards), self._hand.table)

    @property
    def finished(self) -> bool:
        return len(self.cards) == 3 and self._hand.table.to_act is None

    @cached_property
    def next_steps(self) -> list[str]:
        """Whatever can have come next, given everything told so far."""
        hand, rival = self._hand, 1 - self.seat
        if self.awaits_count:
            ways = (self._by_seat(None, count) for count in sorted(hand.counts(rival)))
            heard = dict.fromkeys(hand.play(Call.QUIERO, said).said[rival] for said in ways)
            return [SON_BUENAS if count is None else str(count) for count in heard]
        if hand.table.to_act != rival:
            return list(self.view.legal())
        held = {card for group in hand.holdings(rival) for cards in group for card in cards}
        return list(hand.table.legal(tuple(c for c in DECK if c in held and c not in self.steps)))


def finished_versions(told: Sequence[EnteredHand]) -> list[int]:
    """Where a hand stood finished, among the edits made to it.

    An edit that leaves it finished corrects it. One that opens it again starts another version.
    """
    # Replaying is slow, and a hand that gains a step cannot have been finished.
    followed = zip(told, [*told[1:], None], strict=True)
    finished = {
        at
        for at, (entered, then) in enumerate(followed)
        if entered.steps and not (then and then == entered.then("".join(then.steps[-1:])))
        if entered.finished
    }
    versions: dict[EnteredHand, int] = {}
    for at in sorted(finished):
        if at + 1 not in finished:
            versions.setdefault(replace(told[at], cards=tuple(sorted(told[at].cards, key=str))), at)
    return list(versions.values())


def parse_entered(data: dict[str, Any]) -> EnteredHand:
    """The inverse of `asdict`."""
    cards, (mine, theirs) = tuple(map(Card, data["cards"])), data["score"]
    rules, steps = parse_rules(data["rules"]), (tuple(data["steps"]), tuple(data["set_aside"]))
    return EnteredHand(rules, cards, data["seat"], (mine, theirs), data["rival_flor"], *steps)
