"""Mirrored matches between two bots, and what they add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Rules
from tutor.own_bots.model.interval import interval
from tutor.own_bots.model.player import NamedBot, seeded


class SeriesMatch(NamedTuple):
    """One match of a series, from the side of the first bot."""

    pair: int  # from 1
    mano: bool  # in the first hand
    won: bool
    points: int
    rival_points: int
    hands: int


Pair = tuple[SeriesMatch, SeriesMatch]


class Matchup(NamedTuple):
    """Two bots at a table. With four or six seats, each plays every seat of its side."""

    bot: NamedBot
    rival: NamedBot
    rules: Rules
    seats: int = 2

    def pair(self, number: int, deals: int | str, dice: int | str) -> Pair:
        """Two matches on one run of deals, with the chairs swapped. `deals` and `dice` are seeds.

        The bots' dice start alike too, so a bot wins exactly one of each pair against itself.
        """
        return self._match(number, 0, deals, dice), self._match(number, 1, deals, dice)

    def _match(self, number: int, team: int, deals: int | str, dice: int | str) -> SeriesMatch:
        deck, teams = Random(deals), (self.rival, self.bot) if team else (self.bot, self.rival)
        match = Match.start(deck, self.rules, self.seats)
        with seeded(dice):
            while True:
                seated = [teams[player % 2] for player in match.players]
                match = match.with_hand(_played_out(match.hand, seated))
                if match.hand.table.match_over:
                    break
                match = match.deal(deck)
        own, other = match.score[team], match.score[1 - team]
        return SeriesMatch(number, team == 0, own > other, own, other, len(match.hands))


def _played_out(hand: Hand, seated: Sequence[NamedBot]) -> Hand:
    view = Hand.signalled if len(seated) > 2 else Hand.view
    while (seat := hand.table.to_act) is not None:
        hand = seated[seat].play(hand, view(hand, seat))
    return hand


@dataclass(init=False, repr=False)
class SeriesScore:
    """What some pairs add up to. Every field is one plain value, so it makes a row of a table."""

    bot: str
    against: str
    share: float
    low: float
    high: float
    verdict: Literal["better", "worse", "too close to tell"]
    wins: int
    pairs: int
    won_both: int
    split: int
    lost_both: int

    def __init__(self, matchup: Matchup, pairs: Sequence[Pair]) -> None:
        self.bot, self.against, self.pairs = matchup.bot.name, matchup.rival.name, len(pairs)
        ends = Counter(first.won + second.won for first, second in pairs)
        self.won_both, self.split, self.lost_both = ends[2], ends[1], ends[0]
        self.wins = 2 * self.won_both + self.split
        self.share = self.wins / (2 * self.pairs)
        self.low, self.high = interval(self.won_both, self.split, self.lost_both)
        close = self.low <= 0.5 <= self.high
        self.verdict = "too close to tell" if close else "better" if self.low > 0.5 else "worse"

    def __repr__(self) -> str:
        figures = f"{self.share:.1%} of {2 * self.pairs} ({self.low:.1%} to {self.high:.1%})"
        return f"<{self.bot} against {self.against}: {figures}, {self.verdict}>"
