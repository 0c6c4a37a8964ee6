"""`Tutor`, which a notebook calls. Each method returns one widget."""

from collections import Counter

from tutor.classroom.assignments.service.student_work import one_work
from tutor.engine.rules import Rules
from tutor.learners.ticket import this_ticket
from tutor.multiplayer.play.service.past_matches import past_matches
from tutor.review.widgets.hand_entry import HandEntry
from tutor.review.widgets.history import History
from tutor.study.widgets.rush import Rush
from tutor.study.widgets.study_rounds import Daily, Exam, PlacementQuiz, SkillDrill
from tutor.text.messages import check_language
from tutor.text.notebook_language import NOTEBOOK
from tutor.ui.context import Context
from tutor.ui.panel import Panel
from tutor.widgets.explorers import ExplorerMethods
from tutor.widgets.games import GameMethods
from tutor.widgets.puzzles import PuzzleMethods
from tutor.widgets.quizzes import QuizMethods
from tutor.widgets.served_notebook import this_notebook


class Tutor(ExplorerMethods, QuizMethods, GameMethods, PuzzleMethods):
    """The widgets of one notebook. Each method returns an ipywidget, which a cell can show.

    Pickers and explorers, such as `picker`, `counter`, `tricks` and `explore`, have a `value` to
    read, set, observe or link. `choice`, `number`, `drill` and `quiz` ask questions, and `guided`,
    `practice` and `series` play hands.

    Args:
        lang: "es", "en" or "pt".
        rules: The house rules, like `Rules(flor=True)`. By default, the learner's own.
        seed: With one, the questions and deals are repeatable, and nothing is stored.

    >>> tutor = Tutor("es")
    >>> tutor.counter("5e 2e 11o").value
    CardRow('5e 2e 11o')
    """

    def __init__(self, lang: str, *, rules: Rules | None = None, seed: int | None = None) -> None:
        NOTEBOOK.lang = check_language(lang)
        this_notebook().lang = lang
        if not isinstance(rules, Rules | None):
            raise TypeError(f"rules must be a tutor.engine.Rules, not {rules!r}")
        ticket, self._plan, self._drills = this_ticket(seed), None, Counter()
        if ticket.attempt:
            self._plan = one_work(ticket.learner, ticket.attempt[0]).assignment.content
        self._context = Context.for_page(lang, ticket, self._plan.rules if self._plan else rules)

    def __repr__(self) -> str:
        return f"<Tutor {self._context.lang}>"

    def tables(self) -> Panel:
        """The lobby, and matches between people. Outside the app, it only says to open the app.

        >>> tutor.tables()
        <OnlyInTheApp>
        """
        # The static site has no tables, and starts sooner without them.
        from tutor.multiplayer.lobby.widgets.tables_widget import OnlyInTheApp, TablesWidget

        return Panel((TablesWidget if self._context.ticket.served else OnlyInTheApp)(self._context))

    def review(self) -> Panel:
        """The learner's accuracy, their past games to step through, and mistakes to try again.

        >>> tutor.review()
        <History>
        """
        return Panel(History(self._context, past_matches))

    def ask(self) -> Panel:
        """A hand from a real table to tap in, move by move, and to ask the coach about.

        To ask from Python, call `tutor.coach.advise` on a `Hand`.

        >>> tutor.ask()
        <HandEntry>
        """
        return Panel(HandEntry(self._context))

    def daily(self) -> Panel:
        """Up to ten questions on the skills that the learner is likeliest to have forgotten.

        >>> tutor.daily()
        <Daily>
        """
        return Panel(Daily(self._context))

    def skill(self, name: str) -> Panel:
        """Six questions on the skill called `name`. A wrong name lists them all.

        >>> tutor.skill("counting")
        <SkillDrill>
        """
        return Panel(SkillDrill(self._context, name))

    def rush(self) -> Panel:
        """A minute of counts and which-card-wins, with a personal best. Three misses end it.

        >>> tutor.rush()
        <Rush>
        """
        return Panel(Rush(self._context))

    def placement(self) -> Panel:
        """A quiz that finds the lessons that the learner can skip.

        >>> tutor.placement()
        <PlacementQuiz>
        """
        return Panel(PlacementQuiz(self._context))

    def exam(self) -> Panel:
        """The final exam: three questions on each lesson, with no clock. 80% passes.

        >>> tutor.exam()
        <Exam>
        """
        return Panel(Exam(self._context))

    def study(self) -> Panel:
        """The same as `daily`: a review of the skills that are due.

        >>> tutor.study()
        <Daily>
        """
        return self.daily()
