"""Keeping out, and turning out, whoever may not have a live page."""

import asyncio
from collections.abc import Collection

from tutor.classroom.assignments.service.exam_lock import Pass, who_is_barred
from tutor.learners.account import Barred
from tutor.learners.school import School
from tutor.server.kernels.pool import RELOAD, Seats
from tutor.store.errors import StoreError


class Door:
    def __init__(self, school: School, seats: Seats, no_guests: bool) -> None:
        self._school, self._seats = school, seats
        self.no_guests = no_guests  # by the command line, whatever the teachers have set
        self._why_no_guests: Barred | None = None  # as last heard, in case the store goes away

    def _ask(self, passes: Collection[Pass]) -> dict[Pass, Barred]:
        guests = [one for one in passes if not one.sign_in]
        try:
            barred = who_is_barred(self._school, passes)
            self._why_no_guests = barred.get(guests[0]) if guests else self._why_no_guests
        except StoreError:
            barred = {}
        if why := Barred.NO_GUESTS if self.no_guests else self._why_no_guests:
            barred.update(dict.fromkeys(guests, why))
        return barred

    def bars(self, one: Pass) -> Barred | None:
        return self._ask([one]).get(one)

    async def sweep(self) -> None:
        """A page that is turned out reloads, and so learns why."""
        seats = self._seats.seated()
        barred = (
            await asyncio.to_thread(self._ask, {seat.holder for seat in seats}) if seats else {}
        )
        for seat in seats:
            if seat.holder in barred:
                self._seats.release(seat, RELOAD)
