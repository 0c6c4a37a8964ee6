"""The two ways in which a service says no."""

from typing import TypeVar

from tutor.text.messages import Message, say

T = TypeVar("T")


class RefusedError(Exception):
    """It cannot be done, and nothing has changed. The message tells the person why."""

    def __init__(self, message: Message) -> None:
        super().__init__(say(message, "en"))
        self.message = message


class NotFoundError(Exception):
    """It does not exist, or it is someone else's: the two must look alike."""


def found(result: T | None) -> T:
    """The result of a look-up, which raises `NotFoundError` if there was none."""
    if result is None:
        raise NotFoundError
    return result
