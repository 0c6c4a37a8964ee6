"""A bot's failure, drawn alike under a cell and at a table."""

from tutor.own_bots.model.failure import LEGAL, BotError, place
from tutor.own_bots.widgets.result import BOX
from tutor.text.messages import tr
from tutor.ui.html import Node, el

ITS_VIEW = tr("This is the view that it was given, in which “you” is the bot:")
_CODE = (
    "margin:2px 0 8px;padding:6px 8px;border-radius:6px;background:rgba(128,128,128,0.16);"
    "font-family:monospace;font-size:14px;white-space:pre-wrap"
)


def _code(label: object, text: str) -> Node:
    return el("", label, el("", text, style=_CODE, translate="no") if text else None)


def explanation(error: BotError) -> Node:
    """What it did, why that will not do, where in its code, and what it could have done."""
    again = tr("To look into it, give the bot this view again:")
    return el(
        "",
        el("", error.headline, style="font-size:17px;font-weight:bold"),
        error.why and el("", error.why, style="margin-bottom:8px"),
        _code(None, error.exception) if error.exception else None,
        [_code(place(line), line.text) for line in error.lines],
        _code(LEGAL, error.legal),
        None if error.served else _code(again, "tutor.bot_error.view"),
        style=f"{BOX};border-left:5px solid #d1503f",
        lang=error.lang,
    )
