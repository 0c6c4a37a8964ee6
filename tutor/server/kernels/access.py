"""Access checks for pages that have a kernel: as one opens, and for as long as it stays open."""

import asyncio
from collections.abc import Collection

from tutor.classroom.assignments.service.exam_lock import Pass, who_is_barred
from tutor.learners.account import Barred
from tutor.learners.school import School
from tutor.server.kernels.pool import RELOAD, Pool
from tutor.store.errors import StoreError


class AccessCheck:
    """Says who is barred, and takes their kernels away."""

    def __init__(self, school: School, pool: Pool, no_guests: bool) -> None:
        self._school, self._pool = school, pool
        self._no_guests = no_guests  # by the command line, whatever the teachers have set
        self._why_no_guests: Barred | None = None  # as last heard, in case the store goes away

    def _ask(self, passes: Collection[Pass]) -> dict[Pass, Barred]:
        guests = [one for one in passes if not one.sign_in]
        try:
            barred = who_is_barred(self._school, passes)
            self._why_no_guests = barred.get(guests[0]) if guests else self._why_no_guests
        except StoreError:
            barred = {}
        if why := Barred.NO_GUESTS if self._no_guests else self._why_no_guests:
            barred.update(dict.fromkeys(guests, why))
        return barred

    def bars(self, one: Pass) -> Barred | None:
        return self._ask([one]).get(one)

    async def sweep(self) -> None:
        """A page that is turned out reloads, and so learns why."""
        if slots := self._pool.running():
            barred = await asyncio.to_thread(self._ask, {slot.holder for slot in slots})
            for slot in slots:
                if slot.holder in barred:
                    self._pool.release(slot, RELOAD)
