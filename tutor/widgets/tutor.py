"""`Tutor`, which a notebook calls. Each method returns one widget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ipywidgets import DOMWidget

from tutor.classroom.assignments.service.student_work import one_work
from tutor.classroom.assignments.widgets import (
    AssignedGuidedHands,
    AssignedHands,
    AssignedQuiz,
    AssignedReading,
    NoAssignment,
)
from tutor.course.model.lessons import find_lesson
from tutor.course.widgets.score_sliders import FaltaLab
from tutor.course.widgets.worked_example import Example
from tutor.engine.calls import parse_actions
from tutor.engine.cards import parse_cards
from tutor.engine.rules import Rules
from tutor.learners.ticket import this_ticket
from tutor.multiplayer.lobby.widgets.tables_widget import OnlyInTheApp, TablesWidget
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.practice.service import SavedGuides
from tutor.practice.widgets.guided_hands import GuidedHands
from tutor.practice.widgets.practice_match import PracticeMatch
from tutor.questions.model.discovery import declared
from tutor.questions.widgets.quiz import Drill, Quiz
from tutor.review.widgets.hand_entry import HandEntry
from tutor.review.widgets.history import History
from tutor.study.service.progress import guided_name, quiz_name
from tutor.study.service.study_rounds import LessonQuiz
from tutor.study.widgets.study_rounds import Daily, Exam, PlacementQuiz, SkillDrill
from tutor.text.messages import check_language
from tutor.topics.deck.explorers import Deck, Target
from tutor.topics.envido.explorers import ChainBuilder, CountedHands, EnvidoCounter, EnvidoTiming
from tutor.topics.hierarchy.explorers import CardRow, Ladder
from tutor.topics.parda.explorers import TrickLab
from tutor.topics.truco.explorers import Dilemma, MazoCosts, TrucoLadder
from tutor.ui.component import Component
from tutor.ui.context import Context
from tutor.ui.panel import Panel

EXPLORERS: dict[str, Callable[..., Component]] = {
    name: make
    for explorers in declared("explorers", "EXPLORERS")
    for name, make in explorers.items()
}


@dataclass
class _Made:
    """What the notebook has made so far. The server shows it, as a last cell, to survey one."""

    lang: str = ""
    quizzes: list[tuple[list[str], int]] = field(default_factory=list)  # kinds and length
    attempt: bool = False

    def _repr_json_(self) -> dict[str, object]:
        kinds, questions = self.quizzes[0] if self.quizzes else ([], 0)
        return {"lang": self.lang, "kinds": kinds, "questions": questions}


MADE = _Made()


class Tutor:
    """The widgets of one notebook, in one language and under one set of house rules.

    `rules` defaults to the learner's own. With a `seed`, the questions and deals are repeatable
    and nothing is stored.
    """

    def __init__(self, lang: str, *, rules: Rules | None = None, seed: int | None = None) -> None:
        check_language(lang)
        MADE.lang = lang
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a tutor.engine.Rules, not {rules!r}")
        ticket, self._plan = this_ticket(seed), None
        if ticket.attempt:
            self._plan = one_work(ticket.learner, ticket.attempt[0]).assignment.content
        self._context = Context.for_page(lang, ticket, self._plan.rules if self._plan else rules)

    def _is_assigned(self, lesson: str) -> bool:
        return self._plan is not None and self._plan.lesson == lesson

    def deck(self) -> DOMWidget:
        """The forty cards, a suit at a time."""
        return Panel(Deck(self._context))

    def cards(self, cards: str) -> DOMWidget:
        """Those cards, like "1e 1c", each with its step on the ladder."""
        return Panel(CardRow(self._context, parse_cards(cards)))

    def ladder(self) -> DOMWidget:
        """The fourteen steps of the cards' order."""
        return Panel(Ladder(self._context))

    def example(self, *, mano: str, pie: str, actions: str, seat: int = 0) -> DOMWidget:
        """A hand without flor to step through, from its cards and actions, as `seat` sees it."""
        return Panel(Example(self._context, (mano, pie), parse_actions(actions), seat))

    def target(self) -> DOMWidget:
        """The points that a match is played to."""
        return Panel(Target(self._context))

    def tricks(self) -> DOMWidget:
        """Three tricks to set, and who wins the hand."""
        return Panel(TrickLab(self._context))

    def counts(self, *hands: str) -> DOMWidget:
        """The envido count of each hand, like "7o 6o 1e", worked out."""
        return Panel(CountedHands(self._context, *hands))

    def counter(self, cards: str) -> DOMWidget:
        """A picker of three cards, with their count and its rank. It starts at `cards`."""
        return Panel(EnvidoCounter(self._context, cards))

    def envido_calls(self) -> DOMWidget:
        """A chain of envido calls to build, and its prices."""
        return Panel(ChainBuilder(self._context))

    def envido_timing(self) -> DOMWidget:
        """When the envido may be called."""
        return Panel(EnvidoTiming(self._context))

    def falta(self) -> DOMWidget:
        """What the falta envido pays at any score."""
        return Panel(FaltaLab(self._context))

    def truco_calls(self) -> DOMWidget:
        """The ladder from truco to vale cuatro."""
        return Panel(TrucoLadder(self._context))

    def mazo(self) -> DOMWidget:
        """What going to the mazo costs."""
        return Panel(MazoCosts(self._context))

    def dilemma(self) -> DOMWidget:
        """A truco to answer, with the coach's ranking and no mark."""
        return Panel(Dilemma(self._context))

    def explore(self, name: str, *args: str) -> DOMWidget:
        """The explorer called `name`, with its arguments. A wrong name lists them all."""
        if name not in EXPLORERS:
            raise ValueError(f"unknown explorer {name!r}; choose from {', '.join(EXPLORERS)}")
        return Panel(EXPLORERS[name](self._context, *args))

    def drill(self, *kinds: str) -> DOMWidget:
        """Endless questions of those kinds."""
        return Panel(Drill(self._context, kinds))

    def quiz(self, lesson: str, *, questions: int = 10, kinds: Sequence[str] = ()) -> DOMWidget:
        """A round of 1 to 100 questions, from easy to hard, and its result.

        With `kinds`, `lesson` is any name to save it under.
        """
        if "\0" in lesson:  # PostgreSQL could store none of its answers
            raise ValueError(f"a quiz cannot be called {lesson!r}")
        if isinstance(kinds, str):
            raise ValueError(f'kinds is a list, like ["{kinds}"]')
        custom = self._context.ticket.custom_lesson
        if self._is_assigned(lesson) or (self._is_assigned(custom) and not MADE.attempt):
            return self.assignment()
        kinds = kinds or [kind.id for kind in find_lesson(lesson).kinds]
        journal = self._context.journal(quiz_name(lesson))
        quiz = Panel(Quiz(self._context, LessonQuiz(journal, kinds, questions)))
        MADE.quizzes.append((list(kinds), questions))
        return quiz

    def guided(self, lesson: str) -> DOMWidget:
        """The lesson's guided hands."""
        context, guides = self._context, find_lesson(lesson).guides
        if self._is_assigned(lesson):
            return Panel(AssignedGuidedHands(context, guides))
        journal = context.journal(guided_name(lesson))
        return Panel(GuidedHands(context, SavedGuides(journal, context.coach, guides)))

    def practice(self) -> DOMWidget:
        """A match against bots, for two, four or six."""
        return Panel(PracticeMatch(self._context))

    def tables(self) -> DOMWidget:
        """The lobby, and matches between people. They work only in the app."""
        return Panel((TablesWidget if self._context.ticket.served else OnlyInTheApp)(self._context))

    def review(self) -> DOMWidget:
        """The learner's accuracy, past games and mistakes."""
        return Panel(History(self._context, past_matches))

    def ask(self) -> DOMWidget:
        """A hand to set up, and to ask the coach about."""
        return Panel(HandEntry(self._context))

    def daily(self) -> DOMWidget:
        """The daily review of the skills that are due."""
        return Panel(Daily(self._context))

    def skill(self, name: str) -> DOMWidget:
        """A round of questions on one skill."""
        return Panel(SkillDrill(self._context, name))

    def placement(self) -> DOMWidget:
        """A quiz that finds the lesson to start from."""
        return Panel(PlacementQuiz(self._context))

    def exam(self) -> DOMWidget:
        """The final exam."""
        return Panel(Exam(self._context))

    def study(self) -> DOMWidget:
        """The same as `daily`."""
        return self.daily()

    def assignment(self) -> DOMWidget:
        """The assigned quiz or hands, when the app opens the notebook for an attempt."""
        if self._plan is None:
            return Panel(NoAssignment(self._context))
        MADE.attempt = True
        if self._plan.is_reading:
            return Panel(AssignedReading(self._context))
        return Panel((AssignedHands if self._plan.deals else AssignedQuiz)(self._context))


def closing(lang: str) -> DOMWidget | None:
    """The last cell of a teacher's assigned notebook: the attempt, if no quiz has become it."""
    return None if MADE.attempt else Tutor(MADE.lang or lang).assignment()
