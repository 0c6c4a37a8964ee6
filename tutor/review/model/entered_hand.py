"""A hand from a real table, as one player remembers it. The rival's unseen cards stay unknown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from tutor.engine.calls import ACTIONS, Action, Call
from tutor.engine.cards import DECK, Card, Cards
from tutor.engine.counting import is_flor
from tutor.engine.errors import IllegalMoveError
from tutor.engine.events import Said
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score, parse_rules
from tutor.engine.unseen import possible_holdings
from tutor.engine.view import View
from tutor.match.model.played_hand import PlayedHand
from tutor.questions.model.count_announcing import SON_BUENAS

_holdings = lru_cache(4)(possible_holdings)  # they change only when the rival plays a card


@dataclass(frozen=True)
class Story:
    rules: Rules
    cards: Cards = ()  # the teller's
    seat: int = 0
    score: Score = (0, 0)  # the teller's, then the rival's
    rival_flor: bool = False
    steps: tuple[str, ...] = ()  # the actions, with what the rival announced where they did
    set_aside: tuple[str, ...] = ()  # later steps, which a change to the rest made impossible

    def with_rules(self, rules: Rules) -> "Story":
        mine, theirs = (min(points, rules.target - 1) for points in self.score)
        flor = self.rival_flor and rules.flor
        return replace(self, rules=rules, score=(mine, theirs), rival_flor=flor)

    def then(self, step: str) -> "Story":
        return replace(self, steps=(*self.steps, step), set_aside=())

    def undone(self) -> "Story":
        return replace(self, steps=self.steps[:-1], set_aside=())

    def fitted(self) -> "Story":
        """With as many of its steps as can still have happened, after the rest of it changed."""
        told, kept = self.steps + self.set_aside, replace(self, steps=())
        for step in told if len(self.cards) == 3 else ():
            if step not in kept.next_steps:
                break
            kept = kept.then(step)
        return replace(kept, set_aside=told[len(kept.steps) :])

    def _announced(self, hand: Hand) -> str | None:
        for event in hand.table.log:
            if isinstance(event, Said) and event.seat != self.seat:
                return SON_BUENAS if event.count is None else str(event.count)
        return None

    @cached_property
    def _possible(self) -> list[tuple[Hand, list[Cards]]]:
        """Each way that it can have gone, with the rival's hands that would make it so."""
        actions = [step for step in self.steps if step in ACTIONS]
        told = next((step for step in self.steps if step not in ACTIONS), None)
        seen = tuple(Card(name) for name in actions if name in DECK and name not in self.cards)
        order, found = -1 if self.seat else 1, []
        for group in _holdings(seen, self.cards):
            if self.rules.flor and is_flor(group[0]) != self.rival_flor:
                continue
            mano, pie = self.score[::order]
            with suppress(IllegalMoveError):
                hand = Hand.from_cards((self.cards, group[0])[::order], self.rules, (mano, pie))
                hand = hand.play_all(actions)
                if told in (None, self._announced(hand)):
                    found.append((hand, group))
        return found

    @property
    def awaits_count(self) -> bool:
        """An envido or flor has been accepted, and what the rival announced is yet to be told."""
        untold = all(step in ACTIONS for step in self.steps)
        return untold and self._announced(self._possible[0][0]) is not None

    @property
    def played(self) -> PlayedHand:
        """The rival's unplayed cards in it are stand-ins, which must never be shown."""
        hand = self._possible[0][0]
        return PlayedHand(
            hand.rewind(len(hand.actions) - 1) if self.awaits_count else hand, self.seat
        )

    @property
    def view(self) -> View:
        return View(self.seat, self.cards, self.played.hand.table)

    @property
    def finished(self) -> bool:
        return len(self.cards) == 3 and self.played.hand.finished

    @cached_property
    def next_steps(self) -> list[str]:
        """Whatever can have come next, given everything told so far."""
        if self.awaits_count:
            heard = {str(self._announced(hand)) for hand, _ in self._possible}
            return sorted(heard, key=lambda count: int(count) if count.isdecimal() else -1)
        hand = self.played.hand
        legal: tuple[Action, ...] = hand.legal()
        if hand.to_act == self.seat or not any(isinstance(action, Card) for action in legal):
            return list(legal)
        held = {card for _, group in self._possible for cards in group for card in cards}
        cards = [card for card in DECK if card in held and card not in self.steps]
        return [*cards, *(action for action in legal if isinstance(action, Call))]


def finished_versions(told: Sequence[Story]) -> list[int]:
    """Where a hand stood finished, among the edits made to it.

    An edit that leaves it finished corrects it. One that opens it again starts another version.
    """
    # Replaying is slow, and a story that gains a step cannot have been finished.
    followed = zip(told, [*told[1:], None], strict=True)
    finished = {
        at
        for at, (story, then) in enumerate(followed)
        if story.steps and not (then and then == story.then("".join(then.steps[-1:])))
        if story.finished
    }
    versions: dict[Story, int] = {}
    for at in sorted(finished):
        if at + 1 not in finished:
            versions.setdefault(replace(told[at], cards=tuple(sorted(told[at].cards))), at)
    return list(versions.values())


def format_story(story: Story) -> dict[str, Any]:
    return asdict(story)


def parse_story(data: dict[str, Any]) -> Story:
    cards, (mine, theirs) = tuple(map(Card, data["cards"])), data["score"]
    rules, steps = parse_rules(data["rules"]), (tuple(data["steps"]), tuple(data["set_aside"]))
    return Story(rules, cards, data["seat"], (mine, theirs), data["rival_flor"], *steps)
