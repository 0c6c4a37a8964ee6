"""One person's place at a match. It holds the whole record, and gives out only their sight."""

from collections.abc import Callable

from tutor.engine.errors import IllegalMoveError
from tutor.engine.signs import Signs
from tutor.learners.errors import RefusedError
from tutor.learners.learner import Learner
from tutor.match.model.contest import PERSON, Contest, Event, Sight
from tutor.match.model.played_hand import PlayedHand, played_at
from tutor.match.model.table_talk import PHRASES
from tutor.multiplayer.tables.model.table import SharedTable
from tutor.multiplayer.tables.service import match_log
from tutor.multiplayer.tables.service.tables import lock_table
from tutor.text.messages import sentence, tr
from tutor.text.moves import why_refused

MOST_REMARKS = 4  # for each person, in one hand
_TOO_LATE = tr("The table had moved on, so that did not count.")


class Place:
    def __init__(self, learner: Learner, table: SharedTable) -> None:
        """Of a match that has begun, and that they are in."""
        chair = table.chair_of(learner.id)
        assert chair is not None
        self._learner, self.chair = learner, chair
        self._contest = Contest(table.options)
        self.follow(table)

    def follow(self, table: SharedTable) -> None:
        """Catch up with a newer reading of the same table."""
        with self._learner.database.reading() as connection:
            self._contest = match_log.read_contest(connection, table, self._contest)
        self.table = table

    @property
    def sight(self) -> Sight:
        return self._contest.sight(self.chair)

    def played(self) -> list[PlayedHand]:
        """Their finished hands, for the review: none until the match is over."""
        return played_at(self._contest, self.chair)

    def _add(self, kind: str, allowed: Callable[[Contest], bool], **data: object) -> bool:
        """`allowed` is asked of the record as it is under the lock, not as this page saw it."""
        with self._learner.database.writing() as connection:
            table = lock_table(connection, self.table.id)
            contest = match_log.read_contest(connection, table, self._contest)
            if contest.over or not allowed(contest):
                return False
            event = Event(kind, {"chair": self.chair, **data})
            match_log.write(connection, table, contest, [event], self._learner.clock())
        return True

    def _on_turn(self, contest: Contest, turn: int) -> bool:
        return contest.turn == turn and contest.to_act == self.chair

    def play(self, turn: int, action: str) -> None:
        try:
            made = self._add("play", lambda c: self._on_turn(c, turn), action=action, by=PERSON)
        except IllegalMoveError as error:
            raise RefusedError(sentence(why_refused(error.reason))) from None
        if not made:
            raise RefusedError(_TOO_LATE)

    def signal(self, hand: int, signs: Signs) -> None:
        """Once in a hand, at any moment of it."""

        def allowed(contest: Contest) -> bool:
            unsent = len(contest.notes) == hand and self.chair not in contest.notes[-1].signs
            return unsent and contest.options.seats > 2 and not contest.hand.finished

        if not (0 < len(signs) <= 3 and self._add("signs", allowed, signs=list(signs))):
            raise RefusedError(_TOO_LATE)

    def say(self, phrase: str) -> None:
        """The same again straight away is a double tap, and is said once."""

        def allowed(contest: Contest) -> bool:
            own = [remark for remark in contest.notes[-1].remarks if remark.chair == self.chair]
            if len(own) >= MOST_REMARKS:
                raise RefusedError(tr("That is enough talk for one hand."))
            return not own or own[-1][2:] != (phrase, len(contest.hand.actions))

        if phrase not in PHRASES:
            raise ValueError(f"there is no phrase {phrase!r}")
        self._add("say", allowed, phrase=phrase)

    def take_hint(self, turn: int, step: int) -> None:
        """Noted before it is shown, so that the review knows of it."""
        if not self.table.options.hints:
            raise RefusedError(tr("This table plays without hints."))
        if step > self.sight.hint and not self._add(
            "hint", lambda c: self._on_turn(c, turn), step=step
        ):
            raise RefusedError(_TOO_LATE)
