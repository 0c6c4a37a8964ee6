"""Keeping the log free of false alarms, and of anything that would let its reader in."""

import logging
import re
from typing import Any

_FALSE_ALARMS = (
    # Tornado misreads Jupyter's ping settings. Obeying it would drop live connections.
    "websocket_ping_timeout",
    # pyzmq discards an event that was already queued when a leaving page's stream closed.
    "Got events for closed stream",
)
# Codes travel in these paths. People also type one after /join, or into a query.
_IN_PATH = re.compile(r"(/(?:register|tables|watch|join|progress)/)[^\s'\"]+")
_IN_QUERY = re.compile(r"(/[^\s'\"?]*\?)[^\s'\"]+")
# Tornado quotes a form's field that it cannot decode, and that may be a password.
_IN_FORM = re.compile(r"(Invalid unicode in \S+: ).*")


def scrubbed(text: str) -> str:
    for pattern in (_IN_PATH, _IN_QUERY, _IN_FORM):
        text = pattern.sub(r"\1…", text)
    return text


def tidy_logs() -> None:
    """Keeps forms, queries and codes out of every logger: Tornado, Jupyter and Voilà have many."""
    make_record = logging.getLogRecordFactory()

    def scrubbed_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        record.msg, record.args = scrubbed(record.getMessage()), None
        return record

    logging.setLogRecordFactory(scrubbed_record)
    logging.getLogger("tornado.general").addFilter(
        lambda record: not any(alarm in record.getMessage() for alarm in _FALSE_ALARMS)
    )
