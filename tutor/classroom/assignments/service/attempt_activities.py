"""The activities of an attempt: its questions, its deals and a lesson's guided hands."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from tutor.classroom.assignments.model.attempts import ItemResult
from tutor.classroom.assignments.model.deals import Deal, DealGame
from tutor.classroom.assignments.model.marks import decisions_credit, result_credit
from tutor.classroom.assignments.service.attempts import HINT, AttemptJournal
from tutor.classroom.assignments.service.past_attempts import AttemptJudging, assigned_name
from tutor.coach.advice import Coach
from tutor.coach.verdicts import Verdict
from tutor.engine.rules import Rules
from tutor.learners.event_log import Entry
from tutor.match.model.events import HAND_OVER, HandOver, MatchEvent, Start
from tutor.match.model.log import MatchLog
from tutor.practice.model import GuidedGame
from tutor.practice.service import SavedGame, SavedGuides
from tutor.questions.model.question import parse_question
from tutor.questions.model.quiz import fill_slots
from tutor.questions.service import ANSWER, NEXT, Round
from tutor.review.model.judged_hand import HandReview, judge_decision, review_of
from tutor.store.errors import ConflictError, StoreError
from tutor.text.messages import RefusedError


class AssignedQuestions(Round):
    """The questions of an attempt, drawn for this student and stored with their answers."""

    journal: AttemptJournal

    def __init__(self, journal: AttemptJournal, lang: str) -> None:
        super().__init__(journal)
        self._lang = lang

    def load(self, rules: Rules) -> None:
        """The questions are stored as soon as they can be seen, answered or not."""
        self.journal.read()
        content = self.journal.work.assignment.content
        if not self.journal.entries:
            drawn = fill_slots(content.slots, self.journal.next_seed(), content.rules)
            setup = {"questions": [asdict(question) for question in drawn], "lang": self._lang}
            with suppress(ConflictError, RefusedError):
                self.journal.start(setup)
            self.journal.read()
            if not self.journal.entries:  # the time ran out first
                self.journal.propose(setup)
        self._rebuild([parse_question(data) for data in self.journal.entries[0].data["questions"]])

    @property
    def withheld(self) -> frozenset[int]:
        return self.journal.work.withheld(self.journal.attempt)

    def _store(self, record: dict[str, Any]) -> None:
        """With no solution to stop at, the next question follows at once."""
        own = {"item": self.index, "lang": self._lang, "hints": int(self.hinted)}
        answer = Entry(ANSWER, {**record, **own})
        onward = [Entry(NEXT, {})] if self.index in self.withheld else []
        self.journal.add(answer, *onward)
        self.index += len(onward)

    @property
    def hinted(self) -> bool:
        return Entry(HINT, {"item": self.index}) in self.journal.entries

    def take_hint(self) -> None:
        self.journal.add(Entry(HINT, {"item": self.index}))


class AssignedGuides(SavedGuides):
    journal: AttemptJournal

    def _start(self, index: int, rules: Rules) -> Start:
        return super()._start(index, self.journal.work.assignment.content.rules)

    def _ending(self, game: GuidedGame) -> HandOver:
        """It earns its credit by being played out."""
        return HandOver(game.sight.score, 1, game.log.current.played(game.chair).hints)


class AssignedDeals(SavedGame[DealGame]):
    """The practice hands of an attempt. Only each deal's first play is marked."""

    journal: AttemptJournal

    def __init__(self, journal: AttemptJournal, coach: Coach) -> None:
        super().__init__(journal, coach)
        self._review: HandReview | None = None

    @property
    def deals(self) -> tuple[Deal, ...]:
        return self.journal.work.assignment.content.deals

    @property
    def result(self) -> ItemResult | None:
        """Of the play that counts, once it is over."""
        return next((one for one in self.journal.attempt.results if one.item == self.index), None)

    @property
    def errors(self) -> list[Verdict]:
        """Those of the play that counts."""
        endings = (data for kind, data in self.journal.entries if kind == HAND_OVER)
        return [Verdict(error) for data in endings for error in data.get("errors", ())]

    def _ending(self, game: DealGame) -> HandOver:
        """A first play is marked before its last move is stored, so no mark is ever pending."""
        if self.result:
            return super()._ending(game)
        played, deal = game.log.current.played(game.chair), self.deals[self.index]
        mine, theirs = game.sight.score
        decisions = [judge_decision(self.coach, played, at) for at in played.turns]
        self._review = review_of(played, decisions)
        if deal.par is None:
            credit = decisions_credit(played, decisions)
        else:  # the rival has changed since the par was set, and may have put it out of reach
            credit = result_credit(mine - theirs, min(deal.par, deal.best_balance(self.coach)))
        errors = tuple(error.verdict for error in self._review.scorecard.errors)
        return HandOver((mine, theirs), credit, played.hints, errors)

    def apply(self, *events: MatchEvent) -> None:
        """A review that fails to be kept here is made again when the teacher looks."""
        self._review = None
        super().apply(*events)
        if self._review:
            attempt = self.journal.work.assignment.id, self.journal.attempt.number
            with suppress(StoreError):
                judging = AttemptJudging(self.journal.learner, self.coach, *attempt)
                judging.keep(assigned_name(*attempt, self.index), self._review)

    def _game(self, log: MatchLog) -> DealGame:
        return DealGame(log, self.coach)

    def _first_start(self, rules: Rules) -> Start | None:
        return None if self.journal.entries else self.deals[0].start(0)

    def go_on(self) -> None:
        self.begin(self.deals[self.index + 1].start(self.index + 1))
