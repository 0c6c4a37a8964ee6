"""A player's chips and level, and what a match has paid them."""

from tutor.multiplayer.chips import model
from tutor.multiplayer.chips.model import FEE, PAY, SPECIAL_LEVEL, STAKES, Pay, Payout, Purse
from tutor.text.messages import Message, joined, tr
from tutor.ui.html import Markup, Node, el

_CHIP = Markup(
    '<svg viewBox="0 0 32 32" aria-hidden="true"><circle cx="16" cy="16" r="15" fill="#b5301f"/>'
    '<circle cx="16" cy="16" r="12.6" fill="none" stroke="#fff6e0" stroke-width="4.8" '
    'pathLength="24" stroke-dasharray="1.5 2.5"/><circle cx="16" cy="16" r="15" fill="none" '
    'stroke="#6d1a10"/><circle cx="16" cy="16" r="7.5" fill="#f3c445" stroke="#6d1a10"/></svg>'
)


def in_chips(amount: object) -> Message:
    """An amount of chips in words. None is ever 1, so there is no singular."""
    return tr("{amount} chips", amount=amount)


def _in_experience(amount: object) -> Message:
    return tr("{amount} experience", amount=amount)


def _signed(amount: int) -> Message:
    return joined("\N{MINUS SIGN}" if amount < 0 else "+", abs(amount), by="")


def _level(purse: Purse) -> Node:
    floor, top = model.experience_for(purse.level), model.experience_for(purse.level + 1)
    share = 100 * (purse.experience - floor) // (top - floor)
    figure = joined(purse.experience, top, by=" / ")
    bar = el(
        "span.bar",
        el("span", style=f"width:{share}%"),
        role="progressbar",
        aria_label=tr("Progress to level {level}", level=purse.level + 1),
        aria_valuenow=str(share),
        aria_valuetext=_in_experience(figure),
    )
    name = el("b", tr("Level {level}", level=purse.level))
    return el(".purse-level", name, el("small", figure, aria_hidden=True), bar)


def _way(label: object, pay: Pay) -> Node:
    chips, experience = in_chips(_signed(pay.chips)), _in_experience(_signed(pay.experience))
    return el("li", el("span", label), el("span.figure", el("b", chips), el("small", experience)))


def _earning(purse: Purse) -> Node:
    """The fold that says how to earn more. It is open for whoever cannot sit down."""
    lowest = STAKES[0]
    ways = [
        _way(tr("Each right answer in a lesson or the daily review"), PAY[model.ANSWER]),
        _way(tr("Each lesson that you finish"), PAY[model.LESSON]),
        _way(tr("A win at the lowest stake"), Pay(lowest, lowest // model.CHIPS_A_POINT)),
    ]
    locked = tr(
        "From level {level}, you can create private, team and turbo tables, for {fee} chips."
    )
    short, level = purse.chips < lowest, el("p.fine", locked.given(level=SPECIAL_LEVEL, fee=FEE))
    body = el(
        ".stack",
        el("a.button.primary" if short else "a.button", tr("Go to the lessons"), href="/"),
        el("ul.purse-ways", ways),
        None if purse.may_create_special else level,
        el("p.fine", tr("These are play chips: they are never bought or cashed.")),
    )
    summary = el("summary", tr("How to earn more"))
    return el("details", summary, body, open=short, data_key="earning")


def purse_node(purse: Purse, earning: bool = True) -> Node:
    """A player's chips and level. With `earning`, a fold under them says how to get more."""
    held = el("p.purse-chips", el("span.token", _CHIP), el("b", in_chips(purse.chips)))
    body = el(".purse-row", held, _level(purse)), earning and _earning(purse)
    label = tr("Your chips and level")
    return el(".purse", *body, role="group", aria_label=label, data_key="purse")


def _outcome(payout: Payout) -> Message:
    if payout.net:
        return in_chips(_signed(payout.net))
    return tr("Your stake is returned") if payout.staked else tr("This match cost you no chips")


def spoken_payout(payout: Payout) -> Message:
    """What a match paid, as a sentence for a screen reader."""
    gained = _in_experience(_signed(payout.experience)) if payout.experience else None
    return joined(joined(_outcome(payout), gained, by=", "), ".", by="")


def payout_node(payout: Payout, purse: Purse | None) -> Node:
    """What a match paid, over the purse as it is now unless chips have since been turned off."""
    tone = "gain" if payout.net > 0 else "loss" if payout.net else ""
    gained = el("span", _in_experience(_signed(payout.experience))) if payout.experience else None
    total = el(f"p.payout-sum.{tone}", el("b", _outcome(payout)), " ", gained)
    left = purse and purse_node(purse, earning=purse.chips < STAKES[0])
    return el(".payout", total, left, data_key="payout")
