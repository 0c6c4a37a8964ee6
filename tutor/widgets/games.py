"""`Tutor`'s hands and matches against bots, and its series between them."""

from tutor.classroom.assignments.widgets import AssignedGuidedHands
from tutor.course.model.lessons import find_lesson
from tutor.engine.hand import check_seats
from tutor.engine.view import View
from tutor.own_bots.model.failure import BotError
from tutor.own_bots.model.player import Bot, NamedBot, as_player
from tutor.own_bots.model.series import Matchup
from tutor.own_bots.widgets.result import SeriesResult
from tutor.practice.service import SavedGuides
from tutor.practice.widgets.chosen_rival import ChosenRivalMatch
from tutor.practice.widgets.guided_hands import GuidedHands
from tutor.practice.widgets.practice_match import PracticeMatch
from tutor.study.service.progress import guided_name
from tutor.ui.panel import Exposed, Panel
from tutor.widgets.base import TutorBase

_SEEDS = 1_000_000  # few enough digits to copy from a result


class TablePanel(Panel):
    """A table at which you play against bots.

    `table.hand` is the hand as you see it: a `View`, which never holds a rival's hidden cards. It
    is read-only, and changes with every move. Follow it with `table.observe(handler, "hand")`, or
    on your turn ask the coach with `advise(table.hand)`.
    """

    hand = Exposed[View | None]("The hand being played, as a `View` from your seat.")


class GameMethods(TutorBase):
    bot_error: BotError | None = None
    """The latest failure of one of your bots. `my_bot(tutor.bot_error.view)` repeats it."""

    def guided(self, lesson: str) -> Panel:
        """A lesson's guided hands: set deals, in which the coach talks you through each move.

        `lesson` is a lesson's name, such as "parda", "envido" or "truco". The hands are saved as
        they are played, and count toward finishing that lesson. As with `practice`, the table's
        `hand` is the hand as you see it, unless the hands are part of an assignment.

        >>> from tutor.widgets import Tutor
        >>> Tutor("en", seed=1).guided("envido").hand.count
        32
        """
        context, guides = self._context, find_lesson(lesson).guides
        if self._is_assigned(lesson):
            return Panel(AssignedGuidedHands(context, guides))
        journal = context.journal(guided_name(lesson))
        return TablePanel(GuidedHands(context, SavedGuides(journal, context.coach, guides)))

    def practice(self, rival: Bot | str | None = None) -> TablePanel:
        """A match for two, four or six, with hints, take-backs and a review.

        With no `rival`, it is your saved practice match, and you choose the rival at the table.

        `rival` is a bot of your own, or one of ours, weakest first: "beginner", "stubborn",
        "timid", "club", "liar" or "coach". A bot is a function that takes a `View` and returns one
        of `view.legal()`. Such a match is not saved and does not count toward your progress, and
        running the cell again begins another. If the bot fails, the table stops and explains why,
        and `tutor.bot_error.view` is the view that it was given.

        The table's `hand` is the hand as you see it, without the rival's hidden cards. It can be
        observed, and given to `advise`.

        >>> from tutor.widgets import Tutor
        >>> def meek(view):
        ...     return "no_quiero" if view.pending else max(view.held)
        >>> table = Tutor("en", seed=1).practice(rival=meek)
        >>> len(table.hand.held)
        3
        """
        if rival is None:
            return TablePanel(PracticeMatch(self._context))
        return TablePanel(ChosenRivalMatch(self._context, self._player(rival), self._keep_error))

    def series(
        self,
        bot: Bot | str,
        against: Bot | str = "beginner",
        pairs: int = 100,
        *,
        seed: int | None = None,
        seats: int = 2,
    ) -> SeriesResult:
        """Measure a bot: the share of matches that it wins, with a 95% interval and a verdict.

        A bot is a function that takes a `View` and returns one of `view.legal()`, or one of ours:
        "beginner", "stubborn", "timid", "club", "liar" or "coach". To fall back on `beginner`,
        `club` or `coach` in your own, import it from `tutor.coach.bots`. The coach thinks for
        seconds over each pair, and the others hardly at all.

        Each of the `pairs`, from 1 to 100,000, is two matches on the same deals with the chairs
        swapped, under this tutor's house rules. With 4 or 6 `seats`, each bot plays a whole side.
        The same `seed` repeats the deals, and whatever the bots draw from `random` or
        `numpy.random`. Without one, each run has other deals.

        The result draws itself, and has `share`, `low`, `high`, `verdict` and `matches`. A list of
        results goes straight into `pandas.DataFrame`. Interrupting the kernel returns the result
        of the pairs played so far. If a bot fails, the cell explains why and raises `BotError`,
        and `tutor.bot_error.view` is the view that it was given.

        >>> from tutor.widgets import Tutor
        >>> def meek(view):
        ...     return "no_quiero" if view.pending else max(view.held)
        >>> Tutor("en").series(meek, against="club", pairs=10, seed=1).verdict
        'worse'
        """
        from tutor.own_bots.widgets.running import run_series  # it needs IPython, unlike a lesson

        check_seats(seats)
        matchup = Matchup(self._player(bot), self._player(against), self._context.rules, seats)
        try:
            chosen = self._context.dice.randrange(_SEEDS) if seed is None else seed
            return run_series(matchup, pairs, chosen)
        except BotError as error:
            self._keep_error(error)
            raise

    def _player(self, bot: Bot | str) -> NamedBot:
        return as_player(bot, self._context.lang, self._context.ticket.served)

    def _keep_error(self, error: BotError) -> None:
        self.bot_error = error
