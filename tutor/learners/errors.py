"""What the school raises, with the store's errors for the packages above."""

from tutor.store.errors import ConflictError as ConflictError
from tutor.store.errors import StoreError as StoreError
from tutor.text.messages import Message, say


class RefusedError(Exception):
    """It cannot be done, and nothing has changed. The message tells the person why."""

    def __init__(self, message: Message) -> None:
        super().__init__(say(message, "en"))
        self.message = message


class NotFoundError(Exception):
    """It does not exist, or it is someone else's: the two must look alike."""
