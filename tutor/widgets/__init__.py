"""What the notebooks show: `Tutor`, whose methods each return a `Panel`."""

from tutor.course.widgets.explorer import ValuePanel
from tutor.ui.panel import Panel
from tutor.widgets.tutor import Tutor

__all__ = ["Panel", "Tutor", "ValuePanel"]
