"""The form that creates a table. Each of its buttons carries the whole form."""

from dataclasses import replace
from typing import NamedTuple

from tutor.coach.bots import OPPONENTS
from tutor.engine import rules as engine_rules
from tutor.engine.rules import Rules
from tutor.match.model.log import DEFAULT_OPPONENT
from tutor.multiplayer.chips.model.purse import FEE, SPECIAL_LEVEL, STAKES, Purse, level_needed
from tutor.multiplayer.chips.widgets import in_chips
from tutor.multiplayer.tables.model.options import GAME_CHOICES, SEAT_CHOICES, TableOptions
from tutor.multiplayer.tables.widgets.table_summary import HINTS, LENGTHS, PRIVATE, SIZES, TURBO
from tutor.text.messages import Message, joined, tr
from tutor.ui.house_rules import rule_switches
from tutor.ui.html import Node, el
from tutor.ui.pieces import button, switch

_ON_OFF = (False, True)
_CHOICES: dict[str, tuple[object, ...]] = {
    "seats": SEAT_CHOICES,
    "games": GAME_CHOICES,
    "private": _ON_OFF,
    "turbo": _ON_OFF,
    "hints": _ON_OFF,
    "stake": STAKES,
    "bots": _ON_OFF,
    "bot": tuple(OPPONENTS),
    "unfolded": _ON_OFF,
    **engine_rules.CHOICES,
}
_SETTINGS = {f"{name}={v}": (name, v) for name, values in _CHOICES.items() for v in values}
CHANGES = ("option", "rule")  # the acts that change a draft


class Draft(NamedTuple):
    rules: Rules
    seats: int = 2
    games: int = 1
    private: bool = False
    turbo: bool = False
    hints: bool = False
    stake: int = STAKES[0]
    bots: bool = False  # in every other seat
    bot: str = DEFAULT_OPPONENT
    unfolded: bool = False  # the rarer house rules

    def options(self, chips: bool) -> TableOptions:
        """A table full of bots has no seat to keep private, so it is charged no fee for that."""
        private, stake = self.private and not self.bots, self.stake if chips else 0
        return TableOptions(
            self.seats, self.rules, self.games, private, self.turbo, self.hints, stake
        )

    def changed(self, setting: str) -> "Draft":
        name, value = _SETTINGS[setting]
        if name in engine_rules.CHOICES:
            return self._replace(rules=replace(self.rules, **{name: value}))  # type: ignore[arg-type]
        return self._replace(**{name: value})  # type: ignore[arg-type]


def format_draft(draft: Draft) -> str:
    values = {**draft._asdict(), **engine_rules.format_rules(draft.rules)}
    return ",".join(f"{name}={values[name]}" for name in _CHOICES)


def parse_draft(text: str) -> Draft | None:
    """Of a setting that is given twice, the last counts."""
    draft = Draft(Rules())
    for setting in text.split(",", len(_CHOICES)):
        if setting not in _SETTINGS:
            return None
        draft = draft.changed(setting)
    return draft


def _carrying(node: Node, form: str) -> Node:
    """Keys stay as they were, so a button keeps the focus while its value changes."""
    if node.attrs.get("data-act") in CHANGES:
        return replace(
            node, attrs={**node.attrs, "data-value": f"{form},{node.attrs['data-value']}"}
        )
    inside = (_carrying(c, form) if isinstance(c, Node) else c for c in node.children)
    return replace(node, children=tuple(inside))


def bot_choice(act: str, chosen: str, prefix: str = "") -> Node:
    titles = [(f"{prefix}{name}", opponent.title) for name, opponent in OPPONENTS.items()]
    choices = switch(tr("Which bot"), act, titles, f"{prefix}{chosen}")
    return el("", choices, el("p.fine.foyer-blurb", OPPONENTS[chosen].blurb), data_key="bot")


def _group(label: Message, buttons: list[Node]) -> Node:
    return el("", el("p.label", label), el(".switch", buttons, role="group", aria_label=label))


class _Form(NamedTuple):
    draft: Draft
    purse: Purse | None

    @property
    def locked(self) -> bool:
        return self.purse is not None and not self.purse.may_create_special

    @property
    def price(self) -> Message | None:
        """Of any special option."""
        if self.locked:
            return tr("Needs level {level}", level=SPECIAL_LEVEL)
        return tr("Fee: {chips}", chips=in_chips(FEE)) if self.purse else None

    def choice(self, name: str, value: object, label: object, special: bool = False) -> Node:
        chosen, price = getattr(self.draft, name) == value, self.price if special else None
        barred = special and self.locked and not chosen
        setting = f"{name}={value}"
        return button(label, "option", setting, "", price, aria_pressed=chosen, disabled=barred)

    def toggle(self, name: str, label: Message, note: Message, special: bool = False) -> Node:
        on = getattr(self.draft, name)
        node = button(
            label,
            "option",
            f"{name}={not on}",
            "toggle.explained",
            joined(note, self.price if special else None, by=" · "),
            aria_pressed=on,
            disabled=special and self.locked and not on,
        )
        return replace(node, attrs={**node.attrs, "data-key": name})

    def game(self) -> Node:
        draft = self.draft
        sizes = [self.choice("seats", n, SIZES[n], special=n > 2) for n in SEAT_CHOICES]
        lengths = [self.choice("games", n, LENGTHS[n]) for n in GAME_CHOICES]
        rare = [name for name in engine_rules.CHOICES if name not in ("target", "flor")]
        unfold = f"unfolded={not draft.unfolded}"
        fold = button(
            tr("More house rules"), "option", unfold, "fold", aria_expanded=draft.unfolded
        )
        return el(
            ".stack",
            _group(tr("Players"), sizes),
            _group(tr("Length of the match"), lengths),
            rule_switches(draft.rules, ["target", "flor"]),
            el(".options", replace(fold, attrs={**fold.attrs, "data-key": "fold"})),
            rule_switches(draft.rules, rare) if draft.unfolded else None,
        )

    def table(self) -> Node:
        draft = self.draft
        usual, quick = (TableOptions(turbo=on, hints=draft.hints).turn_s for on in _ON_OFF)
        pace = tr("{quick} seconds a turn, not {usual}", quick=quick, usual=usual)
        by_code = tr("Only by invitation, link or code")
        return el(
            ".options",
            self.toggle("turbo", TURBO, pace, special=True),
            self.toggle("hints", HINTS, tr("Everyone may ask the coach")),
            self.toggle("bots", tr("Bots in the empty seats"), tr("The match begins at once")),
            bot_choice("option", draft.bot, "bot=")
            if draft.bots
            else self.toggle("private", PRIVATE, by_code, special=True),
        )

    def bill(self) -> tuple[list[Node], bool]:
        """What it costs, and whether this person can have it."""
        if self.purse is None:
            return [], True
        options, held = self.draft.options(chips=True), self.purse.chips
        fee = FEE if options.special else 0
        cost = tr("You stake {stake} when the match begins.", stake=in_chips(options.stake))
        extra = tr("Creating it costs {fee} more.", fee=in_chips(fee)) if fee else None
        left = tr("You have {chips}.", chips=in_chips(held))
        short = options.stake + fee > held
        lines = [
            _group(tr("Stake"), [self.choice("stake", stake, stake) for stake in STAKES]),
            el("p", joined(cost, extra, left)),
        ]
        if self.locked:
            lines.append(el("p.coach" if options.special else "p.fine", level_needed(self.purse)))
        if short:
            lines.append(el("p.notice", tr("You do not have enough chips for this table.")))
        return lines, not (short or (options.special and self.locked))


def draw_form(draft: Draft, purse: Purse | None) -> Node:
    form, carried = _Form(draft, purse), format_draft(draft)
    bill, allowed = form.bill()
    label = tr("Start the match") if draft.bots else tr("Create the table")
    create = button(label, "create", carried, "primary", disabled=not allowed)
    buttons = el(".tools.foyer-submit", button(tr("Cancel"), "close_form"), create)
    body = el(".box.foyer-form", form.game(), el(".stack", form.table(), bill, buttons))
    return _carrying(body, carried)
