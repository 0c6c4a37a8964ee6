"""Storing a learner's matches against bots: each move is checked, stored, and only then shown."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, starmap
from random import Random
from typing import Generic, TypeVar

from tutor.coach.advice import Coach
from tutor.coach.adviser import SolvedCoach
from tutor.course.model.chapter import Guide
from tutor.engine.hand import Hand
from tutor.engine.rules import DEFAULT_RULES, Rules, parse_rules
from tutor.learners import event_log
from tutor.learners.event_log import START, Entry
from tutor.learners.journal import Journal
from tutor.learners.learner import RULES, Learner, set_table_size, table_size
from tutor.match.model import events
from tutor.match.model.events import MATCHES, ChooseOpponent, HandOver, MatchEvent, OwnCount, Start
from tutor.match.model.log import MatchLog, parse_log
from tutor.match.model.played_hand import Help
from tutor.match.model.sight import Sight
from tutor.own_bots.model.player import NamedBot
from tutor.practice.model import (
    FIRST_RIVAL,
    SHORT_TARGET,
    GameAgainst,
    GuidedGame,
    RivalProgress,
    SoloGame,
    beaten_in,
    solo_start,
)
from tutor.store.session import Session

G = TypeVar("G", bound=SoloGame)
BEATEN = "practice/beaten"  # a round for each rival, so that nobody's matches need be read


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

    def _note(self, log: MatchLog, session: Session) -> None:
        """Stores whatever else follows from the log as it now stands, with its latest events."""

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
        entries = starmap(Entry, map(events.format_event, stored))
        self.journal.add(*entries, also=partial(self._note, game.log))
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

    def __init__(
        self, journal: Journal, coach: Coach, seats: int = 2, *, own_rules: bool = True
    ) -> None:
        """Without `own_rules`, a notebook has fixed the rules that it is given, target and all."""
        super().__init__(journal, coach)
        self.seats, self._own_rules = seats, own_rules

    def _game(self, log: MatchLog) -> SoloGame:
        return SoloGame(log, self.coach)

    def _note(self, log: MatchLog, session: Session) -> None:
        learner = self.journal.learner
        if (rival := beaten_in(log)) and rival not in _beaten(session, learner):
            _, position = event_log.last_round(session, learner.id, BEATEN)
            won = [Entry(START, {"rival": rival})]
            event_log.append(session, learner.id, BEATEN, position, won, learner.clock())

    def _start(self, rules: Rules, like: MatchLog | None, rival: str | None = None) -> Start:
        seed = self.journal.next_seed()
        kept: list[MatchEvent] = [OwnCount(like.own_count)] if like else []
        kept.append(ChooseOpponent(rival or (like.opponent if like else FIRST_RIVAL)))
        hand = Hand.deal(Random(seed), rules, seats=self.seats)
        return solo_start(hand, seed=seed, settings=kept)

    def _as_long_as(self, like: MatchLog | None, rules: Rules) -> Rules:
        """Unless a target was chosen, a first match is short and the next as long as the last."""
        if not self._own_rules or _chose_target(self.journal.learner):
            return rules
        return replace(rules, target=like.start.rules.target if like else SHORT_TARGET)

    def _first_start(self, rules: Rules) -> Start | None:
        return None if self.journal.entries else self._start(self._as_long_as(None, rules), None)

    def restart(self, rules: Rules, rival: str | None = None) -> None:
        """Store a new match under just these rules, against the same rival if none is named."""
        self.begin(self._start(rules, self.game.log, rival))

    def rematch(self, rules: Rules, rival: str | None = None) -> None:
        """As `restart`, for the learner's house rules as they now are."""
        self.restart(self._as_long_as(self.game.log, rules), rival)

    def begin_if_none(self, rules: Rules, like: MatchLog) -> None:
        """Unless there is a match already, store one with the settings of another."""
        self.journal.read()
        if not self.journal.entries:
            self.begin(self._start(self._as_long_as(like, rules), like))


def _chose_target(learner: Learner) -> bool:
    """Each change stores all the rules, so the usual target was chosen if none of them changed."""
    with learner.database.reading() as session:
        stored = event_log.history(session, learner.id, [RULES])[RULES]
    changes = pairwise([DEFAULT_RULES, *(parse_rules(entry.data) for entry in stored)])
    return any(old.target != new.target or old == new for old, new in changes)


def _beaten(session: Session, learner: Learner) -> frozenset[str]:
    rounds = event_log.history(session, learner.id, [BEATEN])[BEATEN]
    return frozenset(entry.data["rival"] for entry in rounds)


def rival_progress(learner: Learner) -> RivalProgress:
    with learner.database.reading() as session:
        return RivalProgress(_beaten(session, learner))


def _left_off_in(sight: Sight) -> bool:
    """A hint or a warning about a first move begins a match, though nothing is played yet."""
    return sight.under_way or sight.help != Help()


def match_under_way(learner: Learner) -> str | None:
    """The rival in their heads-up match, if they have begun one and it has not ended."""
    journal = Journal(learner, MATCHES[2])
    journal.read()
    log = parse_log(journal.entries) if journal.entries else None
    return log.opponent if log and _left_off_in(log.sight(0)) else None


def take_on(learner: Learner, rival: str) -> None:
    """Make their practice a heads-up match against this rival. One under way is never given up."""
    match, rules = SavedMatch(Journal(learner, MATCHES[2]), SolvedCoach()), learner.house_rules()
    match.load(rules)
    sight = match.game.sight
    if sight.over or not (_left_off_in(sight) or match.game.log.opponent == rival):
        match.rematch(rules, rival)
    if table_size(learner) != 2:
        set_table_size(learner, 2)


class MatchAgainst(SavedMatch):
    """A practice match against a given function, whatever rival its log names."""

    def __init__(self, journal: Journal, coach: Coach, seats: int, rival: NamedBot) -> None:
        super().__init__(journal, coach, seats, own_rules=False)
        self.rival = rival

    def _game(self, log: MatchLog) -> SoloGame:
        return GameAgainst(log, self.coach, self.rival)

    def _start(self, rules: Rules, like: MatchLog | None, rival: str | None = None) -> Start:
        return super()._start(rules, like, self.rival.name if self.rival.ours else rival)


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
