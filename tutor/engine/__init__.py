"""The rules of Truco Argentino, on the standard library alone."""

from tutor.engine.errors import IllegalMoveError, MalformedError, TrucoError
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Rules

__all__ = ["Hand", "IllegalMoveError", "MalformedError", "Match", "Rules", "TrucoError"]
