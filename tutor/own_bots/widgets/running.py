"""Playing a series in a notebook's cell: its progress, an interruption, and a bot's failure."""

from contextlib import nullcontext
from numbers import Integral

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

from tutor.engine.errors import quote
from tutor.own_bots.model.failure import BotError
from tutor.own_bots.model.series import Pair, Pairing
from tutor.own_bots.widgets.explanation import ITS_VIEW, explanation
from tutor.own_bots.widgets.progress import progress_bar
from tutor.own_bots.widgets.result import SeriesResult
from tutor.text.messages import say, tr
from tutor.ui.html import el, to_html

MOST_PAIRS = 100_000
_PAIRS = tr("pairs is a whole number from 1 to {most}, and not {given}", most=MOST_PAIRS)
_SEED = tr("seed is a whole number, and not {given}")


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def run_series(pairing: Pairing, pairs: int, seed: int) -> SeriesResult:
    """A longer series with the same seed begins with the same pairs."""
    lang, served = pairing.bot.lang, pairing.bot.served
    if not (_is_whole(pairs) and 1 <= pairs <= MOST_PAIRS):
        raise ValueError(say(_PAIRS.given(given=quote(pairs)), lang))
    if not _is_whole(seed):
        raise ValueError(say(_SEED.given(given=quote(seed)), lang))
    in_notebook, played = hasattr(get_ipython(), "kernel"), list[Pair]()
    # A served page is drawn only once its cell has ended.
    bar = progress_bar(pairs, lang) if in_notebook and not served else nullcontext(lambda _: None)
    try:
        with bar as advance:
            for number in range(1, pairs + 1):
                played.append(pairing.pair(number, f"{seed}/{number}", f"{seed}/{number}/dice"))
                advance(number)
    except KeyboardInterrupt:
        if served or not played:  # the server's time limit, or a bot that never returns
            raise
    except BotError as error:
        if in_notebook:
            told = el("", explanation(error), el("p", ITS_VIEW, style="margin:10px 0 0"))
            display(HTML(to_html(told, lang)), error.view)
        raise
    return SeriesResult(pairing, played, int(seed), int(pairs))
