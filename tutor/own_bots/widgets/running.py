"""Playing a series in a notebook's cell: its progress, an interruption, and a bot's failure."""

from numbers import Integral

from IPython.core.getipython import get_ipython
from IPython.display import HTML, display

from tutor.engine.errors import quote
from tutor.own_bots.model.failure import BotError
from tutor.own_bots.model.series import Matchup, Pair
from tutor.own_bots.widgets.explanation import explanation
from tutor.own_bots.widgets.progress import SeriesProgress
from tutor.own_bots.widgets.result import SeriesResult
from tutor.text.messages import say, tr
from tutor.ui.html import to_html

MOST_PAIRS = 100_000
_PAIRS = tr("pairs is a whole number from 1 to {most}, and not {given}", most=MOST_PAIRS)
_SEED = tr("seed is a whole number, and not {given}")


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def run_series(matchup: Matchup, pairs: int, seed: int) -> SeriesResult:
    """A longer series with the same seed begins with the same pairs."""
    lang, served = matchup.bot.lang, matchup.bot.served
    if not (_is_whole(pairs) and 1 <= pairs <= MOST_PAIRS):
        raise ValueError(say(_PAIRS.given(given=quote(pairs)), lang))
    if not _is_whole(seed):
        raise ValueError(say(_SEED.given(given=quote(seed)), lang))
    in_notebook, played = hasattr(get_ipython(), "kernel"), list[Pair]()
    progress = SeriesProgress(pairs, lang)
    try:
        for number in range(1, pairs + 1):
            if in_notebook and not served:  # a served cell is drawn only once it has ended
                progress.show(len(played))
            played.append(matchup.pair(number, f"{seed}/{number}", f"{seed}/{number}/dice"))
    except KeyboardInterrupt:
        if served or not played:  # the server's time limit, or a bot that never returns
            raise
    except BotError as error:
        if in_notebook:
            display(HTML(to_html(explanation(error), lang)))
        raise
    finally:
        progress.close()
    return SeriesResult(matchup, played, int(seed), int(pairs))
