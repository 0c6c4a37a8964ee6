"""What the widgets of one page share: the learner, language, house rules and coach."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ipywidgets import Layout

from tutor.classroom.assignments.model.plans import Plan
from tutor.classroom.assignments.service.attempts import AttemptJournal, one_work
from tutor.coach.advice import Coach
from tutor.coach.adviser import SolvedCoach
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.learners.errors import StoreError
from tutor.learners.learner import Journal, Learner
from tutor.learners.school import passing_learner, this_attempt, this_learner, this_own_lesson
from tutor.text.messages import check_language


@dataclass
class Context:
    lang: str
    learner: Learner
    rules: Rules
    own_rules: bool  # the learner's, and not ones that the notebook fixed
    dice: Random  # for whatever is not stored
    coach: Coach = field(default_factory=SolvedCoach)
    layout: Layout = field(default_factory=Layout)  # one for all, or each adds a widget model
    on_rules: list[Callable[[], None]] = field(default_factory=list)
    plan: Plan | None = None  # of the assignment that the page is an attempt at

    @staticmethod
    def for_page(lang: str, rules: Rules | None, seed: int | None) -> "Context":
        check_language(lang)
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a tutor.engine.Rules, not {rules!r}")
        learner = this_learner() if seed is None else passing_learner(str(seed))
        context = Context(lang, learner, rules or DEFAULT_RULES, rules is None, Random(seed))
        if seed is None and (attempt := this_attempt()):
            context.plan = one_work(learner, attempt[0]).assignment.plan
            context.rules, context.own_rules = context.plan.rules, False
        with suppress(StoreError):  # the widgets that need the store say so, and read them again
            context.read_rules()
        return context

    def journal(self, activity: str) -> Journal:
        if activity.startswith("quiz/") and (own := this_own_lesson()):
            activity = f"{own}/{activity}"  # or it would pass for the quiz of a shipped lesson
        return Journal(self.learner, activity)

    def is_assigned(self, lesson: str) -> bool:
        return self.plan is not None and self.plan.lesson == lesson

    def attempt_journal(self, part: str) -> AttemptJournal:
        attempt = this_attempt()
        assert attempt is not None
        return AttemptJournal(self.learner, *attempt, part)

    def read_rules(self) -> None:
        if self.own_rules:
            self._adopt(self.learner.house_rules())

    def change_rules(self, changes: Mapping[str, Any]) -> None:
        if self.own_rules:
            self._adopt(self.learner.change_house_rules(changes))
        else:
            self._adopt(replace(self.rules, **changes))

    def _adopt(self, rules: Rules) -> None:
        if rules != self.rules:
            self.rules = rules
            for listener in self.on_rules:
                listener()
