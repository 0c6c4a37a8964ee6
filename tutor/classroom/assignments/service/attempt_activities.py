"""The activities of an attempt: its questions, its deals and a lesson's guided hands."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any

from tutor.classroom.assignments.model.attempts import ItemResult
from tutor.classroom.assignments.model.content import Deal
from tutor.classroom.assignments.model.hand_marks import decisions_credit, result_credit
from tutor.classroom.assignments.service.attempts import HINT, AttemptJournal
from tutor.classroom.assignments.service.hand_accuracy import AttemptJudging, assigned_name
from tutor.coach.advice import Coach
from tutor.coach.verdicts import Verdict
from tutor.engine.record import format_record
from tutor.engine.rules import Rules
from tutor.learners.errors import RefusedError
from tutor.learners.event_log import Entry
from tutor.match.model.game import Game, GameEvent
from tutor.match.model.guides import GuidedGame
from tutor.match.model.hints_used import count_hints
from tutor.match.model.played_hand import played_in
from tutor.match.service.games import HAND_OVER, SavedGame, SavedGuides
from tutor.questions.model.question import parse_question
from tutor.questions.model.quiz import fill_slots
from tutor.questions.service.quizzes import ANSWER, NEXT, Round
from tutor.review.model.judged_hand import HandReview, judge_decision, review_of
from tutor.store.errors import ConflictError, StoreError


class AssignedQuestions(Round):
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

    def _setup(self, index: int, rules: Rules) -> dict[str, Any]:
        setup = super()._setup(index, self.journal.work.assignment.content.rules)
        return {**setup, "seat": self.guides[index].seat, "own_count": True}

    def _ending(self, game: GuidedGame) -> dict[str, Any]:
        """It earns its credit by being played out."""
        return {**super()._ending(game), "credit": 1, "hints": count_hints(game.help_in(0))}


class AssignedDeals(SavedGame[Game]):
    journal: AttemptJournal

    def __init__(self, journal: AttemptJournal, coach: Coach) -> None:
        super().__init__(journal, coach)
        self.index = 0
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

    def _ending(self, game: Game) -> dict[str, Any]:
        """A first play is marked before its last move is stored, so no mark is ever pending."""
        if self.result:
            return super()._ending(game)
        played, deal, (mine, theirs) = played_in(game), self.deals[self.index], game.score
        assert played
        decisions = [judge_decision(self.coach, played, at) for at in played.turns]
        self._review = review_of(played, decisions)
        if deal.par is None:
            credit = decisions_credit(played, decisions)
        else:  # the rival has changed since the par was set, and may have put it out of reach
            credit = result_credit(mine - theirs, min(deal.par, deal.best_balance(self.coach)))
        errors = [lapse.verdict for lapse in self._review.tally.lapses]
        marked = {"credit": credit, "hints": count_hints(played.help), "errors": errors}
        return {**super()._ending(game), **marked}

    def apply(self, *events: GameEvent) -> None:
        """A review that fails to be kept here is made again when the teacher looks."""
        self._review = None
        super().apply(*events)
        if self._review:
            attempt = self.journal.work.assignment.id, self.journal.attempt.number
            with suppress(StoreError):
                judging = AttemptJudging(self.journal.learner, self.coach, *attempt)
                judging.keep(assigned_name(*attempt, self.index), self._review)

    def _setup(self, index: int) -> dict[str, Any]:
        deal = self.deals[index]
        hand = format_record(deal.hand)
        return {"index": index, "hand": hand, "seat": deal.seat, "own_count": False}

    def load(self, rules: Rules) -> None:
        self.journal.read()
        if not self.journal.entries:
            self.journal.propose(self._setup(0))
        self._rebuild()

    def go_on(self) -> None:
        self.journal.start(self._setup(self.index + 1))
        self._rebuild()

    def _rebuild(self) -> None:
        self.index = self.journal.entries[0].data["index"]
        self._replay(self.deals[self.index].game(self.coach))
