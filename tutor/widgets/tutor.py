"""`Tutor`, which a notebook calls. Each method returns one widget."""

from tutor.classroom.assignments.service.student_work import one_work
from tutor.engine.rules import Rules
from tutor.learners.ticket import this_ticket
from tutor.multiplayer.lobby.widgets.tables_widget import OnlyInTheApp, TablesWidget
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.review.widgets.hand_entry import HandEntry
from tutor.review.widgets.history import History
from tutor.study.widgets.study_rounds import Daily, Exam, PlacementQuiz, SkillDrill
from tutor.text.messages import check_language
from tutor.text.notebook_language import NOTEBOOK
from tutor.ui.context import Context
from tutor.ui.panel import Panel
from tutor.widgets.explorers import ExplorerMethods
from tutor.widgets.games import GameMethods
from tutor.widgets.quizzes import QuizMethods
from tutor.widgets.served_notebook import this_notebook


class Tutor(ExplorerMethods, QuizMethods, GameMethods):
    """The widgets of one notebook, in one language and under one set of house rules.

    `rules` defaults to the learner's own. With a `seed`, the questions and deals are repeatable
    and nothing is stored.
    """

    def __init__(self, lang: str, *, rules: Rules | None = None, seed: int | None = None) -> None:
        NOTEBOOK.lang = check_language(lang)
        this_notebook().lang = lang
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a tutor.engine.Rules, not {rules!r}")
        ticket, self._plan = this_ticket(seed), None
        if ticket.attempt:
            self._plan = one_work(ticket.learner, ticket.attempt[0]).assignment.content
        self._context = Context.for_page(lang, ticket, self._plan.rules if self._plan else rules)

    def tables(self) -> Panel:
        """The lobby, and matches between people. They work only in the app."""
        return Panel((TablesWidget if self._context.ticket.served else OnlyInTheApp)(self._context))

    def review(self) -> Panel:
        """The learner's accuracy, past games and mistakes."""
        return Panel(History(self._context, past_matches))

    def ask(self) -> Panel:
        """A hand to set up, and to ask the coach about."""
        return Panel(HandEntry(self._context))

    def daily(self) -> Panel:
        """The daily review of the skills that are due."""
        return Panel(Daily(self._context))

    def skill(self, name: str) -> Panel:
        """A round of questions on one skill."""
        return Panel(SkillDrill(self._context, name))

    def placement(self) -> Panel:
        """A quiz that finds the lesson to start from."""
        return Panel(PlacementQuiz(self._context))

    def exam(self) -> Panel:
        """The final exam."""
        return Panel(Exam(self._context))

    def study(self) -> Panel:
        """The same as `daily`."""
        return self.daily()
