"""What one server process holds for all its requests, and the background work that it runs."""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress

from tornado.ioloop import IOLoop, PeriodicCallback

from tutor.learners import feeds
from tutor.learners.school import School
from tutor.personal_data.service.erasing import note_visits, prune_guests
from tutor.server.background.hand_judging import HandJudging
from tutor.server.background.news import News
from tutor.server.background.table_clock import TableClock
from tutor.server.kernels.access import AccessCheck
from tutor.server.kernels.manager import Kernels
from tutor.server.kernels.notebook_surveys import Surveys
from tutor.server.kernels.pool import Pool
from tutor.server.kernels.runner import NotebookRunner
from tutor.server.kernels.supply import KernelSupply
from tutor.server.rate_limit import GuessLimit
from tutor.server.settings import Settings
from tutor.store.errors import StoreError

_VISITS_AT_ONCE = 500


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
        self.judging, self.table_clock = HandJudging(school), TableClock(school)
        self.visitors: set[str] = set()  # guests, noted here so that no page waits for the store

    def start(self, loop: IOLoop) -> None:
        def hear(news: set[str] | None) -> None:
            self.table_clock.hear(news)
            if news is None or feeds.DOOR in news:
                loop.add_callback(self.access.sweep)
            loop.add_callback(self.news.hear, news)

        self._sweepers = (
            PeriodicCallback(self.pool.sweep, 250),
            PeriodicCallback(self.access.sweep, 3000),  # nothing announces an expired sign-in
            PeriodicCallback(self.supply.sweep, 3000),
            PeriodicCallback(self._save_visits, 10_000),
        )
        for sweeper in self._sweepers:
            sweeper.start()
        self._listener = feeds.Listener(self.school.database, hear, self.news.has_subscribers)
        self.table_clock.start()
        loop.add_callback(self.supply.start)

    async def _save_visits(self) -> None:
        """Every visit is stored before anyone is pruned."""
        with suppress(StoreError):  # they are kept for the next time
            while came := list(self.visitors)[:_VISITS_AT_ONCE]:
                await asyncio.to_thread(note_visits, self.school, came)
                self.visitors.difference_update(came)
            await asyncio.to_thread(prune_guests, self.school)

    def stop(self) -> None:
        for running in (*self._sweepers, self._listener, self.table_clock, self.judging):
            running.stop()
        self.supply.close()
