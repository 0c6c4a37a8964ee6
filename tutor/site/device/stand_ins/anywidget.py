"""As much of anywidget as `Panel` uses when the page's own script draws it."""

from collections.abc import Callable

import traitlets


class AnyWidget(traitlets.HasTraits):
    """It has no comm: the host reads each panel's frame, and hands it the page's messages."""

    comm = None
    _dom_classes = traitlets.Tuple()

    @property
    def keys(self) -> list[str]:
        return ["layout"]

    def on_msg(self, _receive: Callable[..., None]) -> None:
        pass
