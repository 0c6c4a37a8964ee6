"""The crib: the learner's rules on one page, to print or to keep beside the cards."""

from itertools import product

from tutor.art.face import face_svg
from tutor.course.widgets.price_grids import envido_grid, flor_grid, truco_grid
from tutor.engine.calls import Call
from tutor.engine.cards import LEVELS, Cards, parse_cards
from tutor.engine.counting import SUIT_BONUS, envido_cards
from tutor.engine.rules import Rules
from tutor.engine.signs import Sign
from tutor.engine.stakes import LONE_FLOR
from tutor.engine.tricks import Decider, Results, judge_hand
from tutor.questions.model.dealing import any_hand
from tutor.text.bets import call_name
from tutor.text.cards import count_sum, level_name
from tutor.text.house_rules import CribSection, crib_lines
from tutor.text.messages import Message, capital, joined, points, tr
from tutor.text.signs import gesture, meaning
from tutor.text.tricks import TRICK_NAMES
from tutor.ui.assets import stylesheet
from tutor.ui.exam_lock import door_watch, locked_out
from tutor.ui.html import Markup, Node, el
from tutor.ui.page import Page, Response, Routes
from tutor.ui.page_frame import NAME, with_forms
from tutor.ui.pieces import card, grid

CRIB_TITLE = tr("The crib")
_CHANGE_RULES = "/lessons/variants#questionnaire/variants"
_COUNTED = ("7o 6o 1e", "10c 5c 7b", "4e 6c 12o")
_RULES = {
    "pardas": tr(
        "Two tricks win the hand. Whoever takes a trick leads the next; after a parda, the same "
        "player leads again. A and B are the two sides."
    ),
    "counting": tr(
        "Two cards of a suit: {bonus} plus both. With no two alike in suit, the highest card. "
        "Figures count 0. A tie goes to the player nearest mano.",
        bonus=SUIT_BONUS,
    ),
    "envido": tr(
        "Once a hand, before your own first card. It may interrupt a truco, but not follow one "
        "that was accepted."
    ),
    "flor": tr(
        "Three of a suit: {bonus} plus all three. Call it before your first card; it cancels "
        "envido. With none against it, it scores {alone}. Otherwise the higher wins.",
        bonus=SUIT_BONUS,
        alone=points(LONE_FLOR),
    ),
    "truco": tr(
        "With no call, a hand is worth {value}. Call on your turn, before your card. Only the side "
        "that last accepted may raise.",
        value=points(any_hand("").table.bets.stake),
    ),
    "mazo": tr("Folding refuses any call that waits, and gives up the hand at its accepted value."),
}


def _section(name: str, title: Message, *body: object) -> Node:
    return el(f"section.crib-{name}", el("h2", title), *body, id=name)


def _cards(cards: Cards, used: Cards = ()) -> Node:
    return el("span.cards", [card(c, "faded" if used and c not in used else "") for c in cards])


def _ladder() -> Node:
    steps = []
    for step, cards in enumerate(LEVELS, 1):
        name = el("span", capital(level_name(cards[0])))
        steps.append(el("li", _cards(cards), el("p", el("b", step), " ", name)))
    title = tr("The ladder, strongest first")
    return _section("ladder", title, el("ol", steps), el("p", tr("Cards on one rung tie.")))


def _parda_rows() -> list[Results]:
    """Each way that a hand with a parda in it ends, with side 0 the first to take a trick."""
    played = [r for length in (2, 3) for r in product((0, 1, None), repeat=length)]
    ended = [r for r in played if judge_hand(r) and not (len(r) == 3 and judge_hand(r[:2]))]
    found = [r for r in ended if None in r and next((s for s in r if s is not None), 0) == 0]
    return sorted(found, key=lambda results: (results.count(None), results[0] is None))


def _parda_grid() -> Node:
    names: dict[int | None, object] = {0: "A", 1: "B", None: tr("Parda")}
    rows = []
    for results in _parda_rows():
        verdict = judge_hand(results)
        assert verdict is not None
        winner = capital(tr("mano")) if verdict.decider is Decider.MANO else names[verdict.side]
        rows.append([*(names[r] for r in results), *["–"] * (3 - len(results)), winner])
    return grid((*TRICK_NAMES, tr("Winner")), rows)


def _columns(rules: Rules) -> list[Node]:
    def section(name: CribSection, title: Message, *body: object) -> Node:
        """It opens with its rule, and with whatever the house rules add to that."""
        rule = joined(_RULES.get(name), *crib_lines(rules, name))
        return _section(name, title, el("p", rule), *body)

    examples = [
        el("li", _cards(cards, envido_cards(cards)), el("b", count_sum(cards)))
        for cards in map(parse_cards, _COUNTED)
    ]
    said = el("p", tr("Mano says a count first. Then say a higher one, or “son buenas”."))
    pardas = section("pardas", tr("Tricks and pardas"), _parda_grid())
    counting = section("counting", tr("Counting envido"), el("ul", examples))
    envido = section("envido", tr("Envido"), envido_grid(), said)
    falta = section("falta", tr("What the falta pays"))
    flor = rules.flor and section("flor", tr("The flor"), flor_grid())
    truco, mazo = section("truco", tr("Truco"), truco_grid()), section("mazo", call_name(Call.MAZO))
    return [el("", pardas, counting), el("", envido, falta), el("", flor, truco, mazo)]


def _signs() -> Node:
    faces = [
        el("li", Markup(face_svg(sign)), el("b", capital(meaning(sign))), el("span", gesture(sign)))
        for sign in Sign
    ]
    note = el("p", tr("Right and left are the signer's own."))
    return _section("signs", tr("Señas"), el("ul", faces), note)


def crib(rules: Rules) -> Node:
    """The sheet for these rules. Every figure in it comes from the engine."""
    table = joined(*crib_lines(rules, "heading"), by=" · ")
    tools = el(
        "p.crib-tools",
        el("button.button.primary", tr("Print"), type="button", data_print=True),
        el("a.button", tr("Change the house rules"), href=_CHANGE_RULES),
    )
    places = {
        "pardas": tr("Parda"),
        "envido": capital(Call.ENVIDO),
        "truco": capital(Call.TRUCO),
        "signs": tr("Señas"),
    }
    jumps = [el("a", name, href=f"#{place}") for place, name in places.items()]
    return el(
        "main.crib",
        stylesheet("crib.css"),
        el("header", el("h1", CRIB_TITLE, el("small", NAME)), el("p", table), tools),
        el("nav.tabs", jumps, aria_label=CRIB_TITLE),
        _ladder(),
        el(".crib-columns", _columns(rules)),
        _signs(),
    )


class Crib(Page):
    title = CRIB_TITLE

    def guard(self) -> Response | None:
        return locked_out(self, CRIB_TITLE)

    def draw(self) -> Node:
        sheet = with_forms(crib(self.learner.house_rules()))
        return el("", sheet, None if self.host.alone else door_watch())


ROUTES: Routes = {r"/crib/?": Crib}
