"""As much of ipywidgets as `Panel` uses when the page's own script draws it."""

from collections.abc import Callable

Layout = object  # no shipped lesson sets one


class ValueWidget:
    """It only tells `interact` that a widget has a value."""


class CallbackDispatcher:
    def register_callback(self, callback: Callable[[], None]) -> None:
        self._callback = callback

    def __call__(self) -> None:
        self._callback()
