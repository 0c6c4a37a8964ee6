"""What one person does in a match at a table. It holds the log, and gives out only their sight."""

from collections.abc import Callable

from tutor.engine.errors import IllegalMoveError
from tutor.engine.signs import Signs
from tutor.learners.learner import Learner
from tutor.match.model.events import Hint, MatchEvent, Play, Remark, Signal, Start
from tutor.match.model.log import MatchLog
from tutor.match.model.played_hand import PlayedHand
from tutor.match.model.table_talk import PHRASES
from tutor.multiplayer.tables.model import SharedTable
from tutor.multiplayer.tables.service.match_log import read_log, write
from tutor.multiplayer.tables.service.storage import lock_table
from tutor.text.messages import RefusedError, sentence, tr
from tutor.text.moves import why_refused

MOST_REMARKS = 4  # for each person, in one hand
ENOUGH_TALK = tr("That is enough talk for one hand.")
_TOO_LATE = tr("The table had moved on, so that did not count.")


class MatchActions:
    """A person's moves, señas, talk and hints, in a match that has begun and that they are in."""

    def __init__(self, learner: Learner, table: SharedTable) -> None:
        chair = table.chair_of(learner.id)
        assert chair is not None
        self._learner, self.chair = learner, chair
        self._log = MatchLog(
            Start(table.options.rules, table.options.seats)
        )  # empty, until followed
        self.follow(table)

    def follow(self, table: SharedTable) -> None:
        """Catch up with a newer reading of the same table."""
        with self._learner.database.reading() as session:
            self._log = read_log(session, table, self._log)
        self.table, self.sight = table, self._log.sight(self.chair)

    def played(self) -> list[PlayedHand]:
        """Their finished hands, for the review: none until the match is over."""
        return self._log.played(self.chair)

    def _add(self, event: MatchEvent, allowed: Callable[[MatchLog], bool]) -> bool:
        """`allowed` is asked of the log as it is under the lock, not as this page saw it."""
        with self._learner.database.writing() as session:
            table = lock_table(session, self.table.id)
            log = read_log(session, table, self._log)
            if log.over or not allowed(log):
                return False
            write(session, table, log, [event], self._learner.clock())
        return True

    def _add_on_turn(self, event: MatchEvent, turn: int) -> None:
        if not self._add(event, lambda log: (log.turn, log.to_act) == (turn, self.chair)):
            raise RefusedError(_TOO_LATE)

    def play(self, turn: int, action: str) -> None:
        try:
            self._add_on_turn(Play(action), turn)
        except IllegalMoveError as error:
            raise RefusedError(sentence(why_refused(error.reason))) from None

    def signal(self, hand: int, signs: Signs) -> None:
        """Once in a hand, at any moment of it."""

        def allowed(log: MatchLog) -> bool:
            return len(log.hands) == hand and log.sight(self.chair).may_signal

        if not (0 < len(signs) <= 3 and self._add(Signal(self.chair, signs), allowed)):
            raise RefusedError(_TOO_LATE)

    def say(self, phrase: str) -> None:
        """The same again straight away is a double tap, and is said once."""

        def allowed(log: MatchLog) -> bool:
            own = [(r.phrase, r.at) for r in log.current.remarks if r.chair == self.chair]
            if len(own) >= MOST_REMARKS:
                raise RefusedError(ENOUGH_TALK)
            return own[-1:] != [(phrase, len(log.hand.actions))]

        if phrase not in PHRASES:
            raise ValueError(f"there is no phrase {phrase!r}")
        self._add(Remark(self.chair, phrase), allowed)

    def take_hint(self, turn: int, step: int) -> None:
        if not self.table.options.hints:
            raise RefusedError(tr("This table plays without hints."))
        if step > self.sight.help.hint:
            self._add_on_turn(Hint(self.chair, step), turn)
