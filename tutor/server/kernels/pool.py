"""Who holds each kernel, how many there may be, and when one is taken back."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

from tornado.websocket import WebSocketHandler

from tutor.classroom.assignments.service.exam_lock import Pass
from tutor.course.service.faults import FaultCause
from tutor.server.kernels.manager import Kernels
from tutor.server.kernels.watchdog import Watchdog
from tutor.server.settings import Limits

ASLEEP = 4000  # a websocket close code: come back when the learner does
DIED = 4001  # come back at once
RELOAD = 4002  # this page is no longer theirs to see
_UNATTENDED_S = 60  # how long a page with no connection keeps its kernel
_GRACE_S = 10  # and how long when someone is waiting for it
_REPLY_S = 0.5  # for presses that kernels already have
_WAITS_LONGER = 6  # times the idle limit, for a page that may be waiting for a match


class FullError(Exception):
    def __init__(self, own_tabs: bool) -> None:
        self.own_tabs = own_tabs


class Rank(IntEnum):
    """On a full server, a page takes the seat of one of a lower rank."""

    GUEST = 0
    SIGNED_IN = 1
    ASSIGNED = 2


@dataclass(eq=False)
class Seat:
    holder: Pass
    heard_at: float
    urgent: bool = False  # a clock was running as it opened
    kernel_id: str = ""  # until it has one
    starting: bool = True
    sockets: set[WebSocketHandler] = field(default_factory=set)
    follows: tuple[str, ...] = ()  # topics whose news its widgets are told of
    comms: list[str] = field(default_factory=list)  # of those widgets
    watchdog: Watchdog | None = None  # for a teacher's notebook, whose code goes on running

    @property
    def owner(self) -> str:
        return self.holder.learner

    @property
    def rank(self) -> Rank:
        if self.holder.assignment:
            return Rank.ASSIGNED
        return Rank.SIGNED_IN if self.holder.sign_in else Rank.GUEST


def _need(seat: Seat) -> tuple[Rank, bool, bool, float]:
    """Pages at the tables go last in their rank, as other people may be waiting for them."""
    return seat.rank, seat.urgent, bool(seat.follows), seat.heard_at


class Seats:
    def __init__(self, kernels: Kernels, limits: Limits, clock: Callable[[], float]) -> None:
        self.kernels, self._limits, self._clock = kernels, limits, clock
        self._seats: list[Seat] = []
        self._stopped: deque[tuple[str, FaultCause]] = deque(maxlen=1000)
        self.closing = False  # the server is stopping, so presses are left for the next one

    def __contains__(self, seat: Seat) -> bool:
        return seat in self._seats

    def find(self, kernel_id: str, owner: str) -> Seat | None:
        return next(
            (s for s in self.seated() if (s.kernel_id, s.owner) == (kernel_id, owner)), None
        )

    def seated(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.starting]

    def why_stopped(self, kernel_id: str) -> FaultCause | None:
        return next((cause for stopped, cause in self._stopped if stopped == kernel_id), None)

    def touch(self, seat: Seat) -> None:
        seat.heard_at = self._clock()
        if seat.watchdog:
            seat.watchdog.rewind()

    def take(self, holder: Pass, urgent: bool = False) -> Seat:
        """Counted from this moment, so that a burst cannot slip past the caps while it starts.

        An `urgent` page is let into a full server, since its clock would not wait for it.
        """
        seat = Seat(holder, self._clock(), urgent)
        own = [other for other in self._seats if other.owner == seat.owner]
        if len(own) >= self._limits.per_person and not self._reclaim(own):
            if not (lesser := [other for other in own if other.rank < seat.rank]):
                raise FullError(own_tabs=True)
            self.release(min(lesser, key=_need))
        if len(self._seats) >= self._limits.kernels and not self._reclaim(self._seats):
            if other := self._gives_way(seat):
                self.release(other)
            elif not urgent:
                raise FullError(own_tabs=False)
        self._seats.append(seat)
        return seat

    def _gives_way(self, seat: Seat) -> Seat | None:
        # A reload asks before its old page has said goodbye, and must not lose its place.
        own = [s for s in self.seated() if s.owner == seat.owner and s.rank <= seat.rank]
        lower = [other for other in self._seats if other.rank < seat.rank]
        return min(own or lower, key=_need, default=None)

    def _unattended_for(self, seat: Seat) -> float:
        return 0 if seat.starting or seat.sockets else self._clock() - seat.heard_at

    def _reclaim(self, seats: list[Seat]) -> bool:
        longest = max(seats, key=self._unattended_for)
        if self._unattended_for(longest) < _GRACE_S:
            return False
        self.release(longest)
        return True

    def release(self, seat: Seat, code: int = ASLEEP) -> None:
        if seat not in self._seats:
            return
        self._seats.remove(seat)
        for socket in list(seat.sockets):
            socket.close(code)
        self.kernels.discard(seat.kernel_id)

    def release_all(self, owner: str) -> None:
        for seat in self.seated():
            if seat.owner == owner:
                self.release(seat)

    async def close(self) -> None:
        """Send every page to another server. Only tables go at once, so that none is stampeded."""
        self.closing = True
        if self._seats:
            await asyncio.sleep(_REPLY_S)
        for seat in self.seated():
            self.release(seat, DIED if seat.follows else ASLEEP)

    async def is_alive(self, seat: Seat) -> bool:
        return await self.kernels.is_usable(seat.kernel_id)

    async def sweep(self) -> None:
        for seat in self.seated():
            patience = self._limits.idle_s * (_WAITS_LONGER if seat.follows else 1)
            idle = self._clock() - seat.heard_at > patience
            alive = await self.is_alive(seat)
            if seat.watchdog and (cause := seat.watchdog.overrun()):
                self._stopped.append((seat.kernel_id, cause))
                self.release(seat, DIED)
                seat.watchdog.report(cause)
            elif not alive:
                self.release(seat, DIED)
            elif idle or self._unattended_for(seat) > _UNATTENDED_S:
                self.release(seat)
