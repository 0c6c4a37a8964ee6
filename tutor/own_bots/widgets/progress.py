"""The progress bar of a series, which leaves nothing behind it."""

import time

from babel.dates import format_timedelta
from IPython.display import DisplayHandle
from ipywidgets import HTML, IntProgress, VBox

from tutor.text.messages import joined, tr
from tutor.ui.html import to_html

_EVERY_S = 0.2
_MANY_PAIRS = 50  # with fewer, the bar waits to see if it is needed: a loop may run thousands
_LONG_S = 3  # a wait that is worth putting a figure on
_WIDGET = "application/vnd.jupyter.widget-view+json"
_STOP = tr("About {time} to go. Interrupt the kernel (■) to stop and keep what has been played.")


class _ShownBar:
    def __init__(self, pairs: int) -> None:
        self.bar = IntProgress(max=pairs, layout={"width": "auto", "max_width": "34rem"})
        self.words = HTML()
        self._box, self._place = VBox([self.bar, self.words]), DisplayHandle()
        self._place.display({_WIDGET: self._box._repr_mimebundle_()[_WIDGET]}, raw=True)

    def close(self) -> None:
        self._place.update({}, raw=True)  # or the saved notebook would point to a lost widget
        for widget in (self._box, self.bar, self.words):
            widget.close()
            widget.layout.close()
        self.bar.style.close()
        self.words.style.close()


class SeriesProgress:
    """It tells no score, since stopping when the score looks good would spoil the interval."""

    def __init__(self, pairs: int, lang: str) -> None:
        self._pairs, self._lang, self._began = pairs, lang, time.monotonic()
        self._due = 0.0 if pairs >= _MANY_PAIRS else _EVERY_S
        self._shown: _ShownBar | None = None

    def show(self, done: int) -> None:
        """That so many pairs have been played."""
        if (spent := time.monotonic() - self._began) < self._due:
            return
        self._due, self._shown = spent + _EVERY_S, self._shown or _ShownBar(self._pairs)
        left = round(spent * (self._pairs - done) / done) if done else 0
        count = tr("Matches played: {done} of {total}.", done=2 * done, total=2 * self._pairs)
        wait = _STOP.given(time=format_timedelta(max(left, 1), threshold=2, locale=self._lang))
        line = joined(count, wait if spent + left >= _LONG_S else None)
        self._shown.bar.value, self._shown.words.value = done, to_html(line, self._lang)

    def close(self) -> None:
        if self._shown:
            self._shown.close()
