"""A bot's failure to make a legal move, and its explanation in words."""

from dataclasses import dataclass
from difflib import get_close_matches
from traceback import format_exception_only

from tutor.engine.errors import Refusal, quote
from tutor.engine.notebook import attribute_help
from tutor.engine.view import View
from tutor.own_bots.model.own_code import CodeLine
from tutor.text.messages import Message, joined, say, sentence, tr
from tutor.text.moves import why_refused

LEGAL = tr("Its legal moves were:")
_LONGEST_ERROR = 300


@attribute_help
@dataclass(eq=False, repr=False)
class BotError(Exception):
    """A bot raised an exception, or returned something that is not one of `view.legal()`.

    Attributes:
        bot: The bot's name.
        view: What the bot was given. Call it with this to see the fault again.
        lines: The lines of its own code at which it went wrong, the outermost first.
        returned: What the bot returned, unless it raised.
        reason: Why the engine refused the move, if it was a card or a call.
        raised: The bot's exception, or None.
    """

    bot: str
    view: View
    lang: str
    served: bool  # to a student, who is shown none of its code
    lines: tuple[CodeLine, ...]
    returned: object = None
    reason: Refusal | None = None
    raised: BaseException | None = None

    def __repr__(self) -> str:
        return f"<BotError: {say(self.headline, self.lang)}>"

    def __str__(self) -> str:
        code = (joined(place(line), line.text, by=": ") for line in self.lines)
        told = self.headline, self.why, self.exception, *code, joined(LEGAL, self.legal)
        return say(joined(*told, by="\n"), self.lang)

    def _render_traceback_(self) -> list[str]:
        """For IPython, under the explanation: a traceback would be mostly our own frames."""
        return [f"BotError: {say(self.headline, self.lang)}"]

    @property
    def headline(self) -> Message:
        """What happened."""
        if isinstance(self.raised, KeyboardInterrupt):
            return tr("{bot} was interrupted before it moved.", bot=self.bot)
        if self.raised is not None:
            return tr("{bot} stopped with an error.", bot=self.bot)
        if self.reason:
            text = tr("{bot} returned {move}, which it may not play here.")
        else:
            text = tr("{bot} returned {move}, which is not a move.")
        return text.given(bot=self.bot, move=quote(self.returned))

    @property
    def why(self) -> Message | None:
        """What is wrong with what it returned."""
        move = self.returned
        if self.raised is not None:
            return None
        if self.reason:
            return sentence(why_refused(self.reason))
        if move is None:
            return tr("A function gives None when it ends without a return. Is one missing?")
        if isinstance(move, list | tuple | set):
            return tr("Return one move alone, and not a list or a tuple.")
        if hasattr(move, "action"):
            return tr("That is a piece of advice. The move itself is its .action.")
        near = isinstance(move, str) and get_close_matches(move[:40].lower(), self.view.legal(), 1)
        return joined(
            tr("A move is a card or a call, written as in view.legal()."),
            tr("Did you mean {move}?", move=repr(str(near[0]))) if near else None,
        )

    @property
    def exception(self) -> str | None:
        """Python's own words for what it raised."""
        if self.raised is None or self.served:
            return None
        text = "".join(format_exception_only(self.raised)).strip()
        return text if len(text) <= _LONGEST_ERROR else f"{text[:_LONGEST_ERROR]}…"

    @property
    def legal(self) -> str:
        return ", ".join(repr(str(move)) for move in self.view.legal())


def place(line: CodeLine) -> Message:
    return tr("In {function}, line {n}", function=line.function, n=str(line.number))
