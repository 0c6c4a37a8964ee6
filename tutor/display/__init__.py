"""The library's objects as a notebook shows them.

Notebooks are saved with these pictures and opened untrusted, when JupyterLab strips style sheets,
SVG and ARIA. So each is images and text with a few inline styles, and has no id.
"""

from tutor.coach.asking import AdvisedMove, AdvisedMoves
from tutor.display.advice import advice_list
from tutor.display.cards import card_strips, felt, move_row
from tutor.display.hands import hand_felt, match_felt, view_felt
from tutor.engine import Card, CardRow, Hand, Match, View
from tutor.engine.calls import MoveRow
from tutor.text.notebook_language import NOTEBOOK
from tutor.ui.html import Node, el, to_html


def _tree(shown: object) -> Node | None:
    match shown:
        case Card():
            return felt(card_strips([shown]))
        case CardRow() if shown:
            return felt(card_strips(shown))
        case MoveRow() if shown:
            return felt(move_row(shown))
        case Hand():
            return hand_felt(shown)
        case View():
            return view_felt(shown)
        case Match():
            return match_felt(shown)
        case AdvisedMove():
            return advice_list([shown])
        case AdvisedMoves() if shown:
            return advice_list(shown)
    return None


def bundle(shown: object) -> dict[str, str]:
    """An object's picture by media type, in the notebook's language. An empty row has none."""
    tree, lang = _tree(shown), NOTEBOOK.lang
    return {"text/html": to_html(el("", tree, lang=lang), lang)} if tree else {}
