"""Storing a learner's matches against bots: each move is checked, stored, and only then shown."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from random import Random
from typing import Generic, TypeVar

from tutor.coach.advice import Coach
from tutor.course.model.chapter import Guide
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.match.model import events
from tutor.match.model.events import ChooseOpponent, HandOver, MatchEvent, OwnCount, Start
from tutor.match.model.log import MatchLog, parse_log
from tutor.own_bots.model.player import NamedBot
from tutor.practice.model import GameAgainst, GuidedGame, SoloGame, solo_start

G = TypeVar("G", bound=SoloGame)


class SavedGame(Generic[G]):
    """A game whose log is the latest round of a journal."""

    game: G

    def __init__(self, journal: Journal, coach: Coach) -> None:
        self.journal, self.coach = journal, coach

    def _game(self, log: MatchLog) -> G:
        raise NotImplementedError

    def _first_start(self, rules: Rules) -> Start | None:
        """The round to open on loading, unless the journal has one to go on with."""
        raise NotImplementedError

    def _ending(self, game: G) -> HandOver:
        """What is stored with the last move of a hand."""
        return HandOver(game.sight.score)

    @property
    def index(self) -> int:
        """Which of a lesson's or an assignment's hands this is."""
        return self.game.log.start.index or 0

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if start := self._first_start(rules):
            self.journal.propose(events.format_event(start)[1])
        self._rebuild()

    def begin(self, start: Start) -> None:
        """Store a new round."""
        self.journal.start(events.format_event(start)[1])
        self._rebuild()

    def apply(self, *news: MatchEvent) -> None:
        """Store these together. If one is not possible, it raises and nothing changes."""
        game, stored = self.game, list[MatchEvent]()
        for event in news:
            before, game = game.log, game.after(event)
            stored.append(event)
            ended_before = before.hand_over and len(before.hands) == len(game.log.hands)
            if game.log.hand_over and not ended_before:
                stored.append(self._ending(game))
        self.journal.add(*starmap(Entry, map(events.format_event, stored)))
        self._follow(self.game.log, stored)

    def _rebuild(self) -> None:
        entries, self.journal.asides = self.journal.entries, 0
        self._follow(parse_log(entries[:1]), starmap(events.parse_event, entries[1:]))

    def _follow(self, log: MatchLog, news: Iterable[MatchEvent]) -> None:
        for event in news:
            # A tap made before an aside still counts: a second on Hint, or any while bots play on.
            bot_in_teams = log.start.seats > 2 and log.to_act != log.start.learner
            if isinstance(event, events.Hint) or (isinstance(event, events.Play) and bot_in_teams):
                self.journal.asides += 1
            log = log.after(event)
        self.game = self._game(log)


class SavedMatch(SavedGame[SoloGame]):
    """The practice match at one size of table. It keeps the rules that it began with."""

    def __init__(self, journal: Journal, coach: Coach, seats: int = 2) -> None:
        super().__init__(journal, coach)
        self.seats = seats

    def _game(self, log: MatchLog) -> SoloGame:
        return SoloGame(log, self.coach)

    def _start(self, rules: Rules, like: MatchLog | None = None) -> Start:
        seed = self.journal.next_seed()
        kept = [OwnCount(like.own_count), ChooseOpponent(like.opponent)] if like else []
        hand = Hand.deal(Random(seed), rules, seats=self.seats)
        return solo_start(hand, seed=seed, settings=kept)

    def _first_start(self, rules: Rules) -> Start | None:
        return None if self.journal.entries else self._start(rules)

    def restart(self, rules: Rules) -> None:
        self.begin(self._start(rules, self.game.log))

    def begin_if_none(self, rules: Rules, like: MatchLog) -> None:
        """Unless there is a match already, store one with the settings of another."""
        self.journal.read()
        if not self.journal.entries:
            self.begin(self._start(rules, like))


class MatchAgainst(SavedMatch):
    """A practice match against a given function, whatever rival its log names."""

    def __init__(self, journal: Journal, coach: Coach, seats: int, rival: NamedBot) -> None:
        super().__init__(journal, coach, seats)
        self.rival = rival

    def _game(self, log: MatchLog) -> SoloGame:
        return GameAgainst(log, self.coach, self.rival)


class SavedGuides(SavedGame[GuidedGame]):
    """A lesson's guided hands, a round for each."""

    def __init__(self, journal: Journal, coach: Coach, guides: Sequence[Guide]) -> None:
        super().__init__(journal, coach)
        self.guides = guides

    def _game(self, log: MatchLog) -> GuidedGame:
        return GuidedGame(log, self.coach, self.guides[log.start.index or 0])

    def _start(self, index: int, rules: Rules) -> Start:
        return GuidedGame.begin(self.guides[index], rules, self.coach, index).log.start

    def _first_start(self, rules: Rules) -> Start | None:
        """A hand starts again if it was rewritten, or the rules changed before its first move."""
        if not (entries := self.journal.entries):
            return self._start(0, rules)
        stored = events.parse_event(*entries[0])
        assert isinstance(stored, Start)
        index = min(stored.index or 0, len(self.guides) - 1)
        kept = stored.rules if len(entries) > 1 else rules
        return None if stored == self._start(index, kept) else self._start(index, rules)

    def go_on(self, rules: Rules) -> None:
        self.restart(rules, (self.index + 1) % len(self.guides))

    def restart(self, rules: Rules, index: int) -> None:
        self.begin(self._start(index, rules))
