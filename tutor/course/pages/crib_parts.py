"""The sections of the crib. Every figure in them comes from the engine."""

from itertools import product

from tutor.art.face import face_svg
from tutor.coach.price import price_of_mazo
from tutor.engine.bets import envido_chains
from tutor.engine.calls import TRUCO_CALLS, Call
from tutor.engine.cards import LEVELS, Cards, parse_cards
from tutor.engine.counting import SUIT_BONUS, envido_cards
from tutor.engine.rules import Rules, buenas_from, falta_value
from tutor.engine.signs import Sign
from tutor.engine.stakes import (
    LONE_FLOR,
    chain_accepted,
    chain_refused,
    truco_accepted,
    truco_refused,
)
from tutor.engine.tricks import Decider, Results, judge_hand
from tutor.questions.model.dealing import any_hand
from tutor.text.bets import call_name, chain_name, flor_prices
from tutor.text.cards import count_sum, level_name
from tutor.text.house_rules import rule_value
from tutor.text.messages import Message, capital, joined, points, sentence, tr
from tutor.text.signs import gesture, meaning
from tutor.text.tricks import TRICK_NAMES
from tutor.ui.html import Markup, Node, el
from tutor.ui.pieces import card, grid

_COUNTED = ("7o 6o 1e", "10c 5c 7b", "4e 6c 12o")
_PRICES = (tr("Calls"), capital(Call.QUIERO), capital(Call.NO_QUIERO))


def _section(name: str, title: Message, *body: object) -> Node:
    return el(f"section.crib-{name}", el("h2", title), *body, id=name)


def _cards(cards: Cards, used: Cards = ()) -> Node:
    return el("span.cards", [card(c, "faded" if used and c not in used else "") for c in cards])


def match_length(rules: Rules) -> Message:
    return tr("To {target}, with buenas from {half}", target=rules.target, half=buenas_from(rules))


def ladder() -> Node:
    steps = [
        el(
            "li",
            _cards(cards),
            el("p", el("b", step), " ", el("span", capital(level_name(cards[0])))),
        )
        for step, cards in enumerate(LEVELS, 1)
    ]
    title = tr("The ladder, strongest first")
    return _section("ladder", title, el("ol", steps), el("p", tr("Cards on one step tie.")))


def parda_rows() -> list[Results]:
    """Each way that a hand with a parda in it ends, with side 0 the first to take a trick."""
    played = [r for length in (2, 3) for r in product((0, 1, None), repeat=length)]
    ended = [r for r in played if judge_hand(r) and not (len(r) == 3 and judge_hand(r[:2]))]
    found = [r for r in ended if None in r and next((s for s in r if s is not None), 0) == 0]
    return sorted(found, key=lambda results: (results.count(None), results[0] is None))


def pardas() -> Node:
    names: dict[int | None, object] = {0: "A", 1: "B", None: tr("Parda")}
    rows = []
    for results in parda_rows():
        verdict = judge_hand(results)
        assert verdict is not None
        winner = capital(tr("mano")) if verdict.decider is Decider.MANO else names[verdict.side]
        rows.append([*(names[r] for r in results), *["–"] * (3 - len(results)), winner])
    rule = tr(
        "Two tricks win the hand. Whoever takes a trick leads the next; after a parda, the same "
        "player leads again. A and B are the two sides."
    )
    table = grid((*TRICK_NAMES, tr("Winner")), rows)
    return _section("pardas", tr("Tricks and pardas"), el("p", rule), table)


def truco() -> Node:
    rows = [(call_name(call), truco_accepted(call), truco_refused(call)) for call in TRUCO_CALLS]
    rule = tr(
        "With no call, a hand is worth {value}. Call on your turn, before your card. Only the side "
        "that last accepted may raise.",
        value=points(any_hand("").table.bets.stake),
    )
    return _section("truco", tr("Truco"), el("p", rule), grid(_PRICES, rows))


def mazo(rules: Rules) -> Node:
    rule = tr("Folding refuses any call that waits, and gives up the hand at its accepted value.")
    cost = points(price_of_mazo(any_hand("", rules).view(0)))
    if rules.flor and rules.mazo_penalty:
        first = tr("For mano, before any card, call or flor, it costs {cost}.", cost=cost)
    else:
        first = tr("For mano, before any card or call, it costs {cost}.", cost=cost)
    return _section("mazo", call_name(Call.MAZO), el("p", joined(rule, first)))


def counting() -> Node:
    rule = tr(
        "Two cards of a suit: {bonus} plus both. With no two alike in suit, the highest card. "
        "Figures count 0. A tie goes to the player nearest mano.",
        bonus=SUIT_BONUS,
    )
    examples = [
        el("li", _cards(cards, envido_cards(cards)), el("b", count_sum(cards)))
        for cards in map(parse_cards, _COUNTED)
    ]
    return _section("counting", tr("Counting envido"), el("p", rule), el("ul", examples))


def envido() -> Node:
    chains = sorted(envido_chains(), key=lambda c: (chain_accepted(c) or 99, chain_refused(c)))
    rows = [(chain_name(c), chain_accepted(c) or tr("falta"), chain_refused(c)) for c in chains]
    rule = tr(
        "Once a hand, before your own first card. It may interrupt a truco, but not follow one "
        "that was accepted."
    )
    said = el("p", tr("Mano says a count first. Then say a higher one, or “son buenas”."))
    return _section("envido", tr("Envido"), el("p", rule), grid(_PRICES, rows), said)


def falta(rules: Rules) -> Node:
    ahead, behind = 2 * rules.target // 3, rules.target // 3
    example = tr(
        "At {ahead} to {behind}, it pays {value}.",
        ahead=ahead,
        behind=behind,
        value=points(falta_value(rules, (ahead, behind), 1)),
    )
    malas = tr("The match is in buenas once either side has {half}.", half=buenas_from(rules))
    text = joined(
        sentence(rule_value("falta", rules.falta)),
        malas if rules.falta == "match" else None,
        example,
        tr("The match ends the moment a side reaches {target}.", target=rules.target),
    )
    return _section("falta", tr("What the falta pays"), el("p", text))


def flor() -> Node:
    rule = tr(
        "Three of a suit: {bonus} plus all three. Call it before your first card; it cancels "
        "envido. With none against it, it scores {alone}. Otherwise the higher wins.",
        bonus=SUIT_BONUS,
        alone=points(LONE_FLOR),
    )
    head = (*_PRICES[:2], tr("Me achico"))
    return _section("flor", tr("The flor"), el("p", rule), grid(head, flor_prices()))


def signs() -> Node:
    faces = [
        el("li", Markup(face_svg(sign)), el("b", capital(meaning(sign))), el("span", gesture(sign)))
        for sign in Sign
    ]
    note = el("p", tr("Right and left are the signer's own."))
    return _section("signs", tr("Señas"), el("ul", faces), note)
