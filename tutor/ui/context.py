"""What the widgets of one page share: the learner, language, house rules and coach."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from tutor.coach.advice import Coach
from tutor.coach.adviser import SolvedCoach
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.learners.journal import Journal
from tutor.learners.learner import Learner
from tutor.learners.ticket import Ticket
from tutor.store.errors import StoreError


@dataclass
class Context:
    """Made once by `Tutor`, and given to each of its components."""

    lang: str
    ticket: Ticket
    rules: Rules
    own_rules: bool  # the learner's, and not ones that the notebook or a teacher fixed
    coach: Coach = field(default_factory=SolvedCoach)
    on_rules: list[Callable[[], None]] = field(default_factory=list)  # told of a change of rules

    @staticmethod
    def for_page(lang: str, ticket: Ticket, rules: Rules | None = None) -> "Context":
        """Under `rules`, or else under the learner's own."""
        context = Context(lang, ticket, rules or DEFAULT_RULES, rules is None)
        with suppress(StoreError):  # the widgets that need the store say so, and read them again
            context.read_rules()
        return context

    @property
    def learner(self) -> Learner:
        return self.ticket.learner

    @property
    def dice(self) -> Random:
        return self.ticket.dice

    @property
    def assigned(self) -> bool:
        """Whether the page is an attempt at an assignment, whose rules the teacher has set."""
        return self.ticket.attempt is not None

    def journal(self, activity: str) -> Journal:
        if activity.startswith("quiz/") and (custom := self.ticket.custom_lesson):
            activity = f"{custom}/{activity}"  # or it would pass for the quiz of a shipped lesson
        return Journal(self.learner, activity)

    def read_rules(self) -> None:
        """Take in the learner's house rules, which another page may have changed."""
        if self.own_rules:
            self._adopt(self.learner.house_rules())

    def change_rules(self, changes: Mapping[str, Any]) -> None:
        """Change some house rules, and store them if they are the learner's own."""
        if self.own_rules:
            self._adopt(self.learner.change_house_rules(changes))
        else:
            self._adopt(replace(self.rules, **changes))

    def _adopt(self, rules: Rules) -> None:
        if rules != self.rules:
            self.rules = rules
            for listener in [*self.on_rules]:  # an observer may make or close widgets
                listener()
