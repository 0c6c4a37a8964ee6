"""Timers that do not mind the computer's clock being set."""

import time

from tornado.ioloop import IOLoop


def use_monotonic_time(loop: IOLoop) -> None:
    """By the wall clock, an hour set back would stop every sweep and every ping for an hour."""
    loop.time = time.monotonic  # type: ignore[method-assign]
