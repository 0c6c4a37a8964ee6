"""Telling the store which guests have come, without making any page wait for it."""

import asyncio

from tutor.learners.school import School
from tutor.personal_data.service.guest_expiry import note_visits, prune_guests
from tutor.store.errors import StoreError

_AT_ONCE = 500


class GuestVisits:
    """The guests who have come since it was last saved."""

    def __init__(self, school: School) -> None:
        self._school = school
        self._came: set[str] = set()

    def note(self, guest: str) -> None:
        self._came.add(guest)

    async def save(self) -> None:
        """Every visit is stored before anyone is pruned."""
        try:
            while came := list(self._came)[:_AT_ONCE]:
                await asyncio.to_thread(note_visits, self._school, came)
                self._came.difference_update(came)
            await asyncio.to_thread(prune_guests, self._school)
        except StoreError:
            pass  # they are kept for the next time
