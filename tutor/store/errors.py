"""What reading and writing the store raise."""

from typing import TypeVar

T = TypeVar("T")


class StoreError(Exception):
    """The database cannot be opened, read or written. The message is for whoever runs it."""


class ConflictError(StoreError):
    """Someone else wrote the same row first. Nothing of this write was kept."""


class NewerStoreError(StoreError):
    """A later release wrote it, and it was left untouched."""


class NotFoundError(Exception):
    """It does not exist, or it is someone else's: the two must look alike."""


def found(result: T | None) -> T:
    """The result of a look-up, which raises `NotFoundError` if there was none."""
    if result is None:
        raise NotFoundError
    return result
