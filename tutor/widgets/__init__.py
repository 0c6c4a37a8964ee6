"""What the notebooks show."""

from tutor.widgets.tutor import Tutor

__all__ = ["Tutor"]
