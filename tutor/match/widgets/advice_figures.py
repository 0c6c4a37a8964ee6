"""The figures behind the coach's advice: each move's bar, and the cards that a rival may hold."""

from collections.abc import Mapping
from itertools import pairwise

from tutor.art.deck import card_svg
from tutor.coach.advice import SOUND, Advice, Option
from tutor.coach.ranking import folds_at_once
from tutor.coach.verdicts import Verdict, verdict_of
from tutor.engine.calls import Action, Call
from tutor.engine.cards import DECK, NUMBERS, Card
from tutor.engine.view import View
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, parts, points, tr
from tutor.ui.html import Markup, Node, el
from tutor.ui.move_buttons import call_label

_STANDS_OUT = 0.18  # over twice the chance of a card in a hand of which nothing is known
_NAMED = 4
_STUB = 3  # percent of a bar, so that the worst move still has one
_BY_HABIT = tr("Between moves that are all but equal, the coach goes by good habit.")
_UNTAUGHT = tr("These figures also count on moves from later lessons, and the order does not.")
_FOLD_LAST = tr("Folding at once comes last whatever it is worth, and playing on is no error.")


def _is_good(view: View, advice: Advice, option: Option, planned: Action | None) -> bool:
    """A lesson is making a point, so its other moves get no benefit of the doubt."""
    if folds_at_once(view, option.action):
        return False
    if planned:
        return option.action == planned or advice.loss(option.action) <= SOUND * advice.point
    return verdict_of(advice, option.action) <= Verdict.GOOD


def caveat(view: View, basis: str) -> Message | None:
    """Why the figures are only an estimate, if they are."""
    if basis == "solved":
        return None
    if view.partners:
        return tr(
            "These figures are an estimate: the coach tries many deals of the unseen cards that "
            "fit what was played, said and signalled."
        )
    return tr("The coach has not solved this kind of position, so these figures are an estimate.")


def _behind(advice: Advice, option: Option) -> float:
    """In points, from the highest value, which need not be the first move's."""
    highest = max(other.value or 0 for other in advice.options)
    return (highest - (option.value or 0)) / advice.point


def order_note(view: View, values: Mapping[Action, float], usual: Message = _BY_HABIT) -> Message:
    """Why a move stands below one of lower value, if one does. `values` are in their order."""
    drops = [after for before, after in pairwise(values) if values[after] > values[before]]
    folds = [folds_at_once(view, action) for action in drops]
    return joined(None if all(folds) else usual, _FOLD_LAST if any(folds) else None)


def _span(advice: Advice) -> int:
    """In points. A whole match would not do: one point is often 3% of it."""
    return 1 if all(_behind(advice, option) <= 1 for option in advice.options) else 2


def _how_often(frequency: float) -> Message:
    if frequency == 1:
        return tr("The coach always plays it")
    if frequency < 0.01:
        return tr("The coach hardly ever plays it")
    if frequency > 0.99:
        return tr("The coach nearly always plays it")
    return tr("The coach plays it {figure} of the time", figure=chance(frequency))


def _tags(view: View, advice: Advice, option: Option, planned: Action | None) -> list[Node]:
    """Only praise: a quick solve is too rough to call a move a mistake."""
    praise = tr("Also good") if _is_good(view, advice, option, planned) else None
    if option.action == planned:
        praise = tr("The lesson's move")
    elif option is advice.options[0]:
        praise = tr("The coach's move")
    tags = [el("span.pill.praise", praise)] if praise else []
    ruses = ((tr("Bluff"), option.bluff), (tr("Trap"), option.trap))
    return [*tags, *(el("span.pill.bluff", name) for name, is_one in ruses if is_one)]


def _row(
    view: View, advice: Advice, option: Option, planned: Action | None, said: list[object]
) -> Node:
    action, often = option.action, _how_often(option.frequency) if option.frequency else None
    behind = _behind(advice, option) / _span(advice)
    width = _STUB + (100 - _STUB) * max(0, 1 - behind)
    name = action if isinstance(action, Card) else call_label(view, action)
    # Reasons share what is known of the rival, and on a phone it is better said once.
    fresh = [sentence for sentence in parts(option.why) if sentence not in said]
    said += fresh
    return el(
        f"li.move.{'sound' * _is_good(view, advice, option, planned)}",
        el("p.title", el("b", name), _tags(view, advice, option, planned)),
        el("b.figure", chance(option.value or 0, 1 if advice.point >= 0.01 else 2)),
        el("span.bar", el("span", style=f"width:{width:.1f}%")),
        el("p", joined(*(fresh or parts(option.why)[:1]))),
        often and el("p.fine", often),
        data_key=str(action),
    )


def move_bars(view: View, advice: Advice, planned: Action | None = None) -> Node:
    """Every move with its chance, its marks and its reason. A lesson's `planned` move is first.

    A full bar is the highest chance, and a nearly empty one is `_span` points behind it.
    """
    options = sorted(advice.options, key=lambda option: option.action != planned)
    said: list[object] = []
    rows = [_row(view, advice, option, planned, said) for option in options]
    good = sum(_is_good(view, advice, option, planned) for option in options)
    several = tr("Several moves are good here, with little between them.")
    estimate = caveat(view, advice.basis)
    values = {option.action: option.value or 0 for option in advice.options}
    before_truco = Call.TRUCO in view.legal() and Call.TRUCO not in values
    order = order_note(view, values, _UNTAUGHT if before_truco else _BY_HABIT)
    scale = tr("The bars magnify the differences: a nearly empty one gives away {points} or more.")
    scale = scale.given(points=points(_span(advice)))
    pill = estimate and el("span.pill.estimate", tr("Estimate"))
    return el(
        ".ranking",
        good > 1 and el("p.several", several),
        el("p.legend", pill, el("span", tr("Chance of winning the match"))),
        el("ol", rows),
        el("p.fine", joined(order, estimate, scale if len(rows) > 1 else None)),
    )


def _listed(holds: Mapping[Card, float], low: float, high: float) -> list[Message]:
    cards = [card for card, share in holds.items() if low <= share < high]
    cards.sort(key=lambda card: (-round(holds[card], 2), -card.strength))
    text = tr("the {card} ({figure})")
    return [text.given(card=card, figure=chance(holds[card])) for card in cards[:_NAMED]]


def _summary(holds: Mapping[Card, float], stands_out: float, teams: bool) -> Message:
    certain = [tr("the {card}", card=card) for card, share in holds.items() if share == 1]
    probable, possible = _listed(holds, 0.6, 1), _listed(holds, stands_out, 0.6)
    if not (certain or probable or possible):
        return tr("No single card stands out.")
    sure = tr("Your rival certainly holds {cards}.")
    likely = tr("Your rival probably holds {cards}.")
    if teams:
        sure = tr("The rivals certainly hold {cards}.")
        likely = tr("The rivals probably hold {cards}.")
    return joined(
        sure.given(cards=certain) if certain else None,
        likely.given(cards=probable) if probable else None,
        tr("The chances lean toward {cards}.", cards=possible) if possible else None,
    )


def _cell(card: Card, share: float | None, most: float, stands_out: float) -> Node:
    if share is None:
        return el("span", el("span.seen"))
    light = 0.25 + 0.75 * (share / most) ** 0.5 if share else 0.1
    return el(
        f"span.{'likely' * (share >= stands_out)}",
        el("span.face", Markup(card_svg(card)), style=f"opacity:{light:.2f}"),
        el("small", chance(share) if share else "✕"),
    )


def holdings(view: View, advice: Advice) -> Node:
    """The unseen cards with their chances, and the likeliest in words."""
    holds = {card: advice.holds.get(card, 0) for card in view.unseen}
    teams, stands_out = bool(view.partners), _STANDS_OUT * len(view.rivals)
    words = tr("What the rivals may hold") if teams else tr("What your rival may hold")
    title = el("p.eyebrow", words)
    if not any(holds.values()):
        rival, rivals = tr("Your rival has no cards left."), tr("The rivals have no cards left.")
        return el(".holdings", title, el("p", rivals if teams else rival))
    cells = [_cell(card, holds.get(card), max(holds.values()), stands_out) for card in DECK]
    label = words if teams else tr("The deck, with the chance that your rival holds each card")
    deck = el(".felt.spread", [el("b", n) for n in NUMBERS], cells, role="img", aria_label=label)
    key = tr(
        "A gap is a card that you have seen, and ✕ one that is ruled out. "
        "The chances allow for good players, casual ones and those who call on anything."
    )
    if teams:
        key = tr(
            "Each figure estimates the chance that one of the rivals holds that card. A gap is a "
            "card that you have seen, and ✕ one that they never had in the deals tried."
        )
    summary = el("p", _summary(holds, stands_out, teams))
    return el(".holdings", title, summary, deck, el("p.fine", key))
