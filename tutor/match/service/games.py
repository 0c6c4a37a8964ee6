"""A learner's hands against bots: each move is checked, stored, and only then shown."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import starmap
from random import Random
from typing import Any, Generic, TypeVar

from tutor.coach.advice import Coach
from tutor.coach.adviser import SolvedCoach
from tutor.engine.calls import Call
from tutor.engine.hand import SEATS, Hand
from tutor.engine.match import Match
from tutor.engine.record import format_record, parse_record
from tutor.engine.rules import Rules, parse_rules
from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal
from tutor.match.model.game import DEFAULT_OPPONENT, Game, GameEvent, read_signs, signs_event
from tutor.match.model.guides import Guide, GuidedGame
from tutor.questions.model.dealing import facing_truco

HAND_OVER = "hand_over"  # lets the home page count hands without replaying them
MATCHES = {seats: "practice" if seats == 2 else f"practice/{seats}" for seats in SEATS}
G = TypeVar("G", bound=Game)


def _entry(game: Game, event: GameEvent) -> Entry:
    if event.kind != "signs":
        return Entry(event.kind, {"value": event.value})
    side = range(read_signs(event.value)[0] % 2, game.match.seats, 2)
    return Entry(event.kind, {"value": event.value, "seats": list(side)})


def _opening(game: Game, signs: Sequence[GameEvent]) -> dict[str, Any]:
    """The first hand, and the señas that the bots send as it is dealt."""
    sent = {"signs": [_entry(game, event).data for event in signs]} if signs else {}
    return {"hand": format_record(game.match.hand), **sent}


def open_game(setup: Mapping[str, Any], coach: Coach) -> Game:
    """As a round's start left it."""
    match = Match((parse_record(setup["hand"]),))
    game = Game(match, setup.get("seed", ""), coach, setup.get("seat", 0))
    game.own_count = setup["own_count"]
    game.opponent = setup.get("opponent", DEFAULT_OPPONENT)
    for data in setup.get("signs", ()):
        game.apply(GameEvent("signs", data["value"]))
    return game


class SavedGame(Generic[G]):
    game: G

    def __init__(self, journal: Journal, coach: Coach) -> None:
        self.journal, self.coach = journal, coach
        # Or a second quick tap on Hint, or any tap while the bots play, would be dropped as stale.
        journal.asides = ("hint", "bot")

    def load(self, rules: Rules) -> None:
        raise NotImplementedError

    def _replay(self, game: G) -> None:
        for kind, data in self.journal.entries[1:]:
            if kind != HAND_OVER:
                game.apply(GameEvent(kind, data["value"]))
        self.game = game

    def _ending(self, game: G) -> dict[str, Any]:
        """What is stored with the last move of a hand."""
        return {"score": game.score}

    def apply(self, *events: GameEvent) -> None:
        """A deal is stored together with the señas that the bots send on seeing it."""
        game, entries = copy(self.game), []

        def take(event: GameEvent) -> None:
            was_over = game.hand_over and event.kind not in ("deal", "duel")
            game.apply(event)
            entries.append(_entry(game, event))
            if game.hand_over and not was_over:
                entries.append(Entry(HAND_OVER, self._ending(game)))

        for event in events:
            take(event)
        for event in game.due_signs():
            take(event)
        self.journal.add(*entries)
        self.game = game


class SavedMatch(SavedGame[Game]):
    """A match keeps the rules that it began with. Its deals are stored, not just their seed."""

    def __init__(self, journal: Journal, coach: Coach, seats: int = 2) -> None:
        super().__init__(journal, coach)
        self.seats = seats

    def _setup(self, rules: Rules, like: Game | None) -> dict[str, Any]:
        seed = self.journal.next_seed()
        game = Game(Match.start(Random(seed), rules, self.seats), seed, self.coach)
        like = like or game
        options = {"own_count": like.own_count, "opponent": like.opponent}
        return {"seed": seed, **_opening(game, game.due_signs()), **options}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose(self._setup(rules, None))
        self._rebuild()

    def restart(self, rules: Rules) -> None:
        self.journal.start(self._setup(rules, self.game))
        self._rebuild()

    def begin(self, rules: Rules, like: Game) -> None:
        """Unless there is a match already, store one with the options of another."""
        self.journal.read()
        if not self.journal.entries:
            self.journal.start(self._setup(rules, like))

    def _rebuild(self) -> None:
        self._replay(open_game(self.journal.entries[0].data, self.coach))


class SavedGuides(SavedGame[GuidedGame]):
    def __init__(self, journal: Journal, coach: Coach, guides: Sequence[Guide]) -> None:
        super().__init__(journal, coach)
        self.guides, self.index = guides, 0

    def _setup(self, index: int, rules: Rules) -> dict[str, Any]:
        game = GuidedGame(self.guides[index], rules, self.coach)
        return {
            "index": index,
            **_opening(game, list(starmap(signs_event, game.signals.sent.items()))),
        }

    def load(self, rules: Rules) -> None:
        self.journal.read()
        setup = self.journal.entries[0].data if self.journal.entries else {}
        index = min(setup.get("index", 0), len(self.guides) - 1)
        kept = parse_rules(setup["hand"]["rules"]) if len(self.journal.entries) > 1 else rules
        if setup != self._setup(index, kept):  # new, rewritten, or not begun under its old rules
            self.journal.propose(self._setup(index, rules))
        self._rebuild()

    def go_on(self, rules: Rules) -> None:
        self.restart(rules, (self.index + 1) % len(self.guides))

    def restart(self, rules: Rules, index: int) -> None:
        self.journal.start(self._setup(index, rules))
        self._rebuild()

    def _rebuild(self) -> None:
        setup = self.journal.entries[0].data
        self.index = setup["index"]
        self._replay(
            GuidedGame(self.guides[self.index], parse_rules(setup["hand"]["rules"]), self.coach)
        )


class SavedDilemma:
    """A truco to answer, with no mark."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def _setup(self, rules: Rules) -> dict[str, Any]:
        return {"hand": format_record(facing_truco(Random(self.journal.next_seed()), rules))}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries or (not self.choice and self.hand.table.setup.rules != rules):
            self.journal.propose(self._setup(rules))

    def restart(self, rules: Rules) -> None:
        self.journal.start(self._setup(rules))

    def choose(self, call: Call) -> None:
        self.journal.add(Entry("play", {"value": call}))

    @property
    def hand(self) -> Hand:
        return parse_record(self.journal.entries[0].data["hand"])

    @property
    def choice(self) -> Call | None:
        return next((Call(data["value"]) for _, data in self.journal.entries[1:]), None)


def replay_round(entries: list[Entry]) -> Iterator[tuple[int, Game]]:
    """A round's game as each of its hands first ended, or as it stands if the last has not.

    Each comes with the place of the last entry that it has taken in.
    """
    game, ended = open_game(entries[0].data, SolvedCoach()), 0
    for place, (kind, data) in enumerate(entries[1:], 1):
        if kind != HAND_OVER:
            game.apply(GameEvent(kind, data["value"]))
        elif len(game.match.hands) > ended:
            ended = len(game.match.hands)
            yield place, game
    if len(game.match.hands) > ended:
        yield len(entries) - 1, game
