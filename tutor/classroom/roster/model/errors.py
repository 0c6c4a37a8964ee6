"""Why a class list was refused."""

from tutor.text.messages import Message, say


class RosterError(ValueError):
    """A class list that cannot be read. The message says what to do about it."""

    def __init__(self, message: Message) -> None:
        super().__init__(say(message, "en"))
        self.message = message
