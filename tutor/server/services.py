"""What one server process holds for all its requests, and the background work that it runs."""

import socket
from collections.abc import Sequence

from tornado.ioloop import IOLoop, PeriodicCallback

from tutor.learners import feeds
from tutor.learners.school import School
from tutor.server.background.guest_visits import GuestVisits
from tutor.server.background.hand_judging import HandJudging
from tutor.server.background.news import News
from tutor.server.background.table_clock import TableClock
from tutor.server.kernels.access import AccessCheck
from tutor.server.kernels.manager import Kernels
from tutor.server.kernels.pool import Pool
from tutor.server.kernels.runner import NotebookRunner
from tutor.server.kernels.supply import KernelSupply
from tutor.server.kernels.surveys import Surveys
from tutor.server.rate_limit import GuessLimit
from tutor.server.settings import Settings


class Services:
    """Every handler reaches it as `self.services`."""

    def __init__(
        self, school: School, settings: Settings, sockets: Sequence[socket.socket], kernels: Kernels
    ) -> None:
        self.school, self.settings, self.sockets = school, settings, sockets
        kernels.prepare(settings.limits.kernels)
        self.supply = KernelSupply(kernels, settings.limits, school.database.lend)
        self.pool = Pool(kernels, settings.limits)
        self.access = AccessCheck(school, self.pool, settings.no_guests)
        self.runner = NotebookRunner(school, self.pool, self.supply, settings.limits)
        self.surveys = Surveys(school, self.pool, self.runner)
        self.guesses, self.news = GuessLimit(), News()
        self.judging, self.visits = HandJudging(school), GuestVisits(school)
        self.table_clock = TableClock(school)

    def start(self, loop: IOLoop) -> None:
        def hear(news: set[str] | None) -> None:
            self.table_clock.hear(news)
            if news is None or feeds.DOOR in news:
                loop.add_callback(self.access.sweep)

        self._sweepers = (
            PeriodicCallback(self.pool.sweep, 250),
            PeriodicCallback(self.access.sweep, 3000),  # nothing announces an expired sign-in
            PeriodicCallback(self.supply.sweep, 3000),
            PeriodicCallback(self.visits.save, 10_000),
        )
        for sweeper in self._sweepers:
            sweeper.start()
        self._listener = self.news.listen(self.school, hear, loop)
        self.table_clock.start()
        loop.add_callback(self.supply.start)

    def stop(self) -> None:
        for running in (*self._sweepers, self._listener, self.table_clock, self.judging):
            running.stop()
        self.supply.close()
