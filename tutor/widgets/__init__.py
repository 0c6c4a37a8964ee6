"""What the notebooks show. See docs/notebooks.md."""

from tutor.widgets.notebook import Tutor

__all__ = ["Tutor"]
