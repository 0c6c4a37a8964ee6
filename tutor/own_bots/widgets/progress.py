"""The progress bar of a series, which leaves nothing behind it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from IPython.display import DisplayHandle
from ipywidgets import HTML, IntProgress, VBox

from tutor.text.messages import joined, tr
from tutor.ui.html import to_html

_EVERY_S = 0.1
_LONG_S = 3  # a wait that is worth putting a figure on
_WIDGET = "application/vnd.jupyter.widget-view+json"
_STOP = tr("About {time} to go. Interrupt the kernel (■) to stop and keep what has been played.")


@contextmanager
def progress_bar(pairs: int, lang: str) -> Iterator[Callable[[int], None]]:
    """Shows a bar, and gives the function to call with the number of pairs played.

    It tells no score: stopping when the score looks good would spoil the interval.
    """
    bar = IntProgress(max=pairs, layout={"width": "auto", "max_width": "34rem"})
    words, place = HTML(), DisplayHandle()
    box, began, due = VBox([bar, words]), time.monotonic(), 0.0

    def advance(done: int) -> None:
        nonlocal due
        if (spent := time.monotonic() - began) >= due:
            due, left = spent + _EVERY_S, round(spent * (pairs - done) / done) if done else 0
            count = tr("Matches played: {done} of {total}.", done=2 * done, total=2 * pairs)
            wait = _STOP.given(time=str(timedelta(seconds=left)).removeprefix("0:"))
            line = joined(count, wait if spent + left >= _LONG_S else None)
            bar.value, words.value = done, to_html(line, lang)

    try:
        advance(0)
        place.display({_WIDGET: box._repr_mimebundle_()[_WIDGET]}, raw=True)
        yield advance
    finally:
        place.update({}, raw=True)  # or the saved notebook would point to a widget that is gone
        for widget in (
            box,
            box.layout,
            bar,
            bar.layout,
            bar.style,
            words,
            words.layout,
            words.style,
        ):
            widget.close()
