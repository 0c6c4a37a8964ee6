"""A table's code, its invitation link and its QR."""

from functools import lru_cache

from tutor.art.qr import qr_svg
from tutor.multiplayer.lobby.widgets.foyer import section
from tutor.text.messages import tr
from tutor.ui.html import Markup, Node, el

_ONLY_HERE = tr(
    "Only this computer can reach the tutor. For others to join, start it with {option}."
)
_qr = lru_cache(maxsize=1)(qr_svg)  # it is drawn again with every piece of news


def sharing(code: str, address: str) -> Node:
    """`address` is empty when only this computer can reach the server."""
    half = len(code) // 2
    shown = el("p.share-code", el("span", code[:half]), el("span", code[half:]), translate="no")
    typed = el("", el("p.label", tr("Table code")), shown)
    title = tr("Bring someone to this table")
    if not address:
        return section(
            "share", title, typed, el("p.fine", _ONLY_HERE.given(option="--host 0.0.0.0"))
        )
    link = f"{address}/tables/{code}"
    share = el(
        "button.button",
        el("span", tr("Share the link")),
        type="button",
        data_share=link,
        data_done=tr("Link copied"),
    )
    picture = el(
        "span.share-qr", Markup(_qr(link)), role="img", aria_label=tr("The link's QR code")
    )
    ways = el(".share", el(".stack", typed, share), picture)
    return section("share", title, ways, el("p.share-link", link))
