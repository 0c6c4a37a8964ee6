"""A bot as it is called: a function of a view, whose every move is checked."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from inspect import signature
from threading import RLock
from typing import NamedTuple
from zlib import crc32

from tutor.coach.bots import BOTS
from tutor.engine.calls import ACTIONS
from tutor.engine.errors import Refusal, TrucoError, quote
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.own_bots.model.failure import BotError
from tutor.own_bots.model.own_code import raised_at, returned_at
from tutor.text.messages import SOURCE_LANGUAGE, say, tr

Bot = Callable[[View], object]

_LONGEST_NAME = 40
_ONE_AT_A_TIME = RLock()  # a kernel may run a widget's handlers and a cell in two threads
_NOT_A_BOT = tr(
    "A bot is a function, given by its name with no brackets after it, or one of ours: {names}. "
    "This is neither: {given}"
)
_ARGUMENTS = tr("A bot is given one argument, its view. So write: def {name}(view):")


class NamedBot(NamedTuple):
    """A bot and its name, and how its failures are told."""

    name: str
    bot: Bot
    lang: str = SOURCE_LANGUAGE
    served: bool = False  # to a student, who is shown none of its code

    @property
    def ours(self) -> bool:
        """Whether it is one of our rivals, and not a function that only has the name of one."""
        return BOTS.get(self.name) is self.bot

    def play(self, hand: Hand, view: View) -> Hand:
        """The hand after this bot's move. If it has no legal one, `BotError` says why."""
        try:
            move = self.bot(view)
        except (Exception, SystemExit) as error:
            raise self.failure(view, error) from error
        if isinstance(move, str):
            try:
                return hand.play(move)
            except TrucoError:
                pass
        reason = _why_not(view, move)

        def alike(other: object) -> bool:
            return _why_not(view, other) is reason if reason else quote(other) == quote(move)

        lines = () if self.served else returned_at(lambda: self.bot(view), alike)
        raise BotError(self.name, view, self.lang, self.served, lines, move, reason)

    def failure(self, view: View, error: BaseException) -> BotError:
        lines = () if self.served else raised_at(error)
        return BotError(self.name, view, self.lang, self.served, lines, raised=error)


def _why_not(view: View, move: object) -> Refusal | None:
    action = ACTIONS.get(move) if isinstance(move, str) else None
    return view.table.why_not(action, view.held) if action else None


def _name(bot: object) -> str:
    if isinstance(bot, partial):
        given = [*map(_shown, bot.args), *(f"{k}={_shown(v)}" for k, v in bot.keywords.items())]
        return f"{_name(bot.func)}({', '.join(given)})"
    return str(getattr(bot, "__name__", type(bot).__name__)).strip("<>")


def _shown(argument: object) -> str:
    return _name(argument) if callable(argument) else quote(argument)


def as_player(given: Bot | str, lang: str = SOURCE_LANGUAGE, served: bool = False) -> NamedBot:
    """From a function of a view, or the name of one of our bots."""
    bot = BOTS.get(given) if isinstance(given, str) else given
    if not callable(bot):
        words = _NOT_A_BOT.given(names=", ".join(map(repr, BOTS)), given=quote(given))
        raise (ValueError if isinstance(given, str) else TypeError)(say(words, lang))
    name = _name(bot)
    try:
        with suppress(ValueError):  # a built-in function may have no signature
            signature(bot).bind(None)
    except TypeError:
        plain = name if name.isidentifier() and name != "lambda" else "bot"
        raise TypeError(say(_ARGUMENTS.given(name=plain), lang)) from None
    short = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
    return NamedBot(short, bot, lang, served)


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Make the chance that bots take from `random` or NumPy repeatable, and then put both back."""
    from numpy import random as numpy_random  # practice against our own rivals goes without

    with _ONE_AT_A_TIME:
        before = random.getstate(), numpy_random.get_state()
        try:
            random.seed(seed)
            numpy_random.seed(crc32(str(seed).encode()))
            yield
        finally:
            random.setstate(before[0])
            numpy_random.set_state(before[1])
