"""What the notebooks show: `Tutor`, whose methods each return a `Panel`."""

from tutor.course.widgets.explorer import ValuePanel
from tutor.own_bots.model.failure import BotError
from tutor.own_bots.widgets.result import SeriesResult
from tutor.ui.panel import Panel
from tutor.widgets.tutor import Tutor

__all__ = ["BotError", "Panel", "SeriesResult", "Tutor", "ValuePanel"]
