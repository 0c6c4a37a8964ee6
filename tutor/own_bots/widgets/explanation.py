"""A bot's failure, drawn alike under a cell and at a table."""

from tutor.display.hands import view_felt
from tutor.own_bots.model.failure import LEGAL, BotError, place
from tutor.own_bots.widgets.result import BOX
from tutor.text.messages import tr
from tutor.ui.html import Node, el

_ITS_VIEW = tr("This is the view that it was given, in which “you” is the bot:")
_CODE = (
    "margin:2px 0 8px;padding:6px 8px;border-radius:6px;background:rgba(128,128,128,0.16);"
    "font-family:monospace;font-size:14px;white-space:pre-wrap"
)


def _code(label: object, text: str) -> Node:
    return el("", label, el("", text, style=_CODE, translate="no") if text else None)


def explanation(error: BotError, *below: Node) -> Node:
    """What it did, why that will not do, where in its code, and what it saw and could have done."""
    again = tr("To look into it, give the bot this view again:")
    told = el(
        "",
        el("", error.headline, style="font-size:17px;font-weight:bold"),
        error.why and el("", error.why, style="margin-bottom:8px"),
        _code(None, error.exception) if error.exception else None,
        [_code(place(line), line.text) for line in error.lines],
        _code(LEGAL, error.legal),
        None if error.served else _code(again, "tutor.bot_error.view"),
        *below,
        style=f"{BOX};flex:1 1 20rem;min-width:0;border-left:5px solid #d1503f",
    )
    caption = el("", _ITS_VIEW, style="margin-bottom:6px;font-size:15px")
    seen = el("", caption, view_felt(error.view), style="max-width:100%")
    flow = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:12px"
    return el("", told, seen, style=flow, lang=error.lang)
