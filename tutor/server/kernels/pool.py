"""The pool of kernels: who holds each, how many there may be, and when one is taken back.

At a cap, a slot is taken from a page that has been disconnected a while, then from the learner's
own oldest, then from a lower rank. Failing that, only an urgent page gets in; the others retry.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from tornado.websocket import WebSocketHandler

from tutor.classroom.assignments.service.exam_lock import Pass
from tutor.course.service.faults import FaultCause
from tutor.server.kernels.manager import Kernels
from tutor.server.kernels.time_and_memory import Limits, Watchdog

ASLEEP = 4000  # a websocket close code: come back when the learner does
DIED = 4001  # come back at once
RELOAD = 4002  # this page is no longer theirs to see
_UNATTENDED_S = 60  # how long a page with no connection keeps its kernel
_GRACE_S = 10  # and how long when someone is waiting for it
_REPLY_S = 0.5  # for presses that kernels already have
_WAITS_LONGER = 6  # times the idle limit, for a page that may be waiting for a match


class PoolFullError(Exception):
    """No slot is free: in the whole server, or among those that one person may have."""

    def __init__(self, own_tabs: bool) -> None:
        self.own_tabs = own_tabs


class Rank(IntEnum):
    """On a full server, a page takes the slot of one of a lower rank."""

    GUEST = 0
    SIGNED_IN = 1
    ASSIGNED = 2


@dataclass(eq=False)
class KernelSlot:
    """One open page's claim to a kernel."""

    holder: Pass
    heard_at: float  # when its page last spoke
    urgent: bool = False  # a clock was running as it opened
    kernel_id: str = ""  # until it has one
    starting: bool = True
    sockets: set[WebSocketHandler] = field(default_factory=set)
    feeds: tuple[str, ...] = ()  # whose news its widgets are told of
    comms: list[str] = field(default_factory=list)  # of those widgets
    watchdog: Watchdog | None = None  # for a teacher's notebook, whose code goes on running
    on_errors: Callable[[Iterable[tuple[int, str, str]]], Awaitable[None]] | None = None

    @property
    def owner(self) -> str:
        return self.holder.learner

    @property
    def rank(self) -> Rank:
        if self.holder.assignment:
            return Rank.ASSIGNED
        return Rank.SIGNED_IN if self.holder.sign_in else Rank.GUEST

    def touch(self) -> None:
        self.heard_at = time.monotonic()
        if self.watchdog:
            self.watchdog.rewind()


def _need(slot: KernelSlot) -> tuple[Rank, bool, bool, float]:
    """Pages at the tables go last in their rank, as other people may be waiting for them."""
    return slot.rank, slot.urgent, bool(slot.feeds), slot.heard_at


class Pool:
    """Gives out slots within the caps, and takes back those of dead and idle pages."""

    def __init__(self, kernels: Kernels, limits: Limits) -> None:
        self.kernels, self._limits = kernels, limits
        self._slots: list[KernelSlot] = []
        self._stopped: deque[tuple[str, FaultCause]] = deque(maxlen=1000)
        self.closing = False  # the server is stopping, so presses are left for the next one

    def __contains__(self, slot: KernelSlot) -> bool:
        return slot in self._slots

    def find(self, kernel_id: str, owner: str) -> KernelSlot | None:
        """Someone else's kernel looks just like one that does not exist."""
        own = (slot for slot in self.running() if slot.owner == owner)
        return next((slot for slot in own if slot.kernel_id == kernel_id), None)

    def running(self) -> list[KernelSlot]:
        return [slot for slot in self._slots if not slot.starting]

    def why_stopped(self, kernel_id: str) -> FaultCause | None:
        return next((cause for stopped, cause in self._stopped if stopped == kernel_id), None)

    def take(self, holder: Pass, urgent: bool = False) -> KernelSlot:
        """Counted from this moment, so that a burst cannot slip past the caps while it starts.

        An `urgent` page is let into a full server, since its clock would not wait for it.
        """
        slot = KernelSlot(holder, time.monotonic(), urgent)
        own = [other for other in self._slots if other.owner == slot.owner]
        if len(own) >= self._limits.per_person and not self._reclaim(own):
            if not (lesser := [other for other in own if other.rank < slot.rank]):
                raise PoolFullError(own_tabs=True)
            self.release(min(lesser, key=_need))
        if len(self._slots) >= self._limits.kernels and not self._reclaim(self._slots):
            if other := self._gives_way(slot):
                self.release(other)
            elif not urgent:
                raise PoolFullError(own_tabs=False)
        self._slots.append(slot)
        return slot

    def _gives_way(self, slot: KernelSlot) -> KernelSlot | None:
        # A reload asks before its old page has said goodbye, and must not lose its place.
        own = [s for s in self.running() if s.owner == slot.owner and s.rank <= slot.rank]
        lower = [other for other in self._slots if other.rank < slot.rank]
        return min(own or lower, key=_need, default=None)

    def _unattended_for(self, slot: KernelSlot) -> float:
        return 0 if slot.starting or slot.sockets else time.monotonic() - slot.heard_at

    def _reclaim(self, slots: list[KernelSlot]) -> bool:
        longest = max(slots, key=self._unattended_for)
        if self._unattended_for(longest) < _GRACE_S:
            return False
        self.release(longest)
        return True

    def release(self, slot: KernelSlot, code: int = ASLEEP) -> None:
        if slot not in self._slots:
            return
        self._slots.remove(slot)
        for socket in list(slot.sockets):
            socket.close(code)
        self.kernels.discard(slot.kernel_id)

    def release_all(self, owner: str) -> None:
        for slot in self.running():
            if slot.owner == owner:
                self.release(slot)

    async def close(self) -> None:
        """Send every page to another server. Only tables go at once, so that none is stampeded."""
        self.closing = True
        if self._slots:
            await asyncio.sleep(_REPLY_S)
        for slot in self.running():
            self.release(slot, DIED if slot.feeds else ASLEEP)

    async def is_alive(self, slot: KernelSlot) -> bool:
        return await self.kernels.is_usable(slot.kernel_id)

    async def sweep(self) -> None:
        for slot in self.running():
            patience = self._limits.idle_s * (_WAITS_LONGER if slot.feeds else 1)
            idle = time.monotonic() - slot.heard_at > patience
            alive = await self.is_alive(slot)
            if slot.watchdog and (cause := slot.watchdog.overrun()):
                self._stopped.append((slot.kernel_id, cause))
                self.release(slot, DIED)
                await slot.watchdog.report(cause)
            elif not alive:
                self.release(slot, DIED)
            elif idle or self._unattended_for(slot) > _UNATTENDED_S:
                self.release(slot)
