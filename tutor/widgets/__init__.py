"""What the notebooks show. See docs/notebooks.md."""

from tutor.widgets.tutor import Tutor

__all__ = ["Tutor"]
