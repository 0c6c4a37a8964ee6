from itertools import product
from random import Random

import pytest

from tests.support.driving import Driver
from tests.support.languages import in_turn
from tutor.engine import IllegalMoveError, MalformedError, Rules
from tutor.learners.ticket import this_ticket
from tutor.ui.context import Context
from tutor.ui.html import el, to_html
from tutor.ui.panel import Panel
from tutor.ui.pieces import button
from tutor.widgets import Tutor

WIDGETS = {
    "deck": lambda tutor: tutor.deck(),
    "ladder": lambda tutor: tutor.ladder(),
    "example": lambda t: t.example(mano="7c 6c 5c", pie="5o 4o 12b", actions="envido quiero mazo"),
    "target": lambda tutor: tutor.target(),
    "tricks": lambda tutor: tutor.tricks(),
    "counter": lambda tutor: tutor.counter("7o 6o 5o"),
    "envido_calls": lambda tutor: tutor.envido_calls(),
    "envido_timing": lambda tutor: tutor.envido_timing(),
    "falta": lambda tutor: tutor.falta(),
    "truco_calls": lambda tutor: tutor.truco_calls(),
    "mazo": lambda tutor: tutor.mazo(),
    "dilemma": lambda tutor: tutor.dilemma(),
    "quiz": lambda tutor: tutor.quiz("hierarchy"),
    "guided": lambda tutor: tutor.guided("truco"),
    "practice": lambda tutor: tutor.practice(),
}


@pytest.mark.parametrize("rules", [Rules(), Rules(12, True, "trailer", True)], ids=["usual", "odd"])
@pytest.mark.parametrize(("name", "lang"), in_turn(WIDGETS))
def test_pressing_anything_in_any_order_never_fails(name, lang, rules):
    widget, rng, seen = Driver(WIDGETS[name](Tutor(lang, rules=rules, seed=0))), Random(0), set()
    for _ in range(16 if name == "dilemma" else 80):  # every other press there is a solve
        control = rng.choice(widget.controls())
        typed = rng.choice(["", "7", "27", "99", "x"])
        widget.send(control["data-act"], control.get("data-value", typed))
        seen.add(widget.widget.frame["html"])
    assert len(seen) > 1


@pytest.fixture
def tutor():
    return Tutor("en", seed=0)


def test_the_ladder(tutor):
    ladder = Driver(tutor.ladder())
    assert (len(ladder.controls("step")), len(ladder.page.select(".tt-card"))) == (14, 40)
    ladder.press("step", "7")
    assert "The false aces Beats 26 cards. Ties with 1. Loses to 12." in ladder.text


def test_every_setting_of_the_three_tricks_draws_what_was_set(tutor):
    lab = Driver(tutor.tricks())
    for seat, outcomes in product("01", product(["won", "lost", "parda"], repeat=3)):
        lab.press("seat", seat)
        for index, outcome in enumerate(outcomes):
            lab.send("set", f"{index}:{outcome}")
        drawn = [tag.get_text().lower() for tag in lab.page.select(".tt-tag")]
        assert drawn in (list(outcomes), [*outcomes[:2], "third"])
        if outcomes == ("parda",) * 3:
            assert ("The hand is yours" in lab.text) == (seat == "0")


def test_the_counter_works_out_and_ranks_a_count(tutor):
    counter = Driver(tutor.counter("4c 7o 6o"))
    assert "20 + 7 + 6 = 33" in counter.text
    assert "Of all 9,880 possible hands, 98% count less, 2% the same and 0% more" in counter.text
    counter.press("pick", "7o")
    assert "Pick 1 more card" in counter.text
    counter.press("pick", "12c")
    assert "20 + 4 + 0 = 24" in counter.text


def test_the_chain_follows_the_calls_and_refuses_with_a_reason(tutor):
    chain = Driver(tutor.envido_calls())
    for call in ("envido", "real_envido", "envido"):
        chain.press("call", call)
    assert chain.page.select_one("[aria-current]").get_text(" ") == "Envido, real envido 5 2"
    assert "The calls only go up" in chain.text
    assert len(chain.page.select("tbody tr")) == 11


def test_the_falta_follows_the_score_and_the_rules(tutor):
    falta = Driver(tutor.falta())
    falta.send("mine", 3)
    falta.send("theirs", 14)
    assert "If you win it 27 points and the match If your rival wins it 16 points" in falta.text
    falta.press("rule", "target=12")
    assert "If you win it 1 point If your rival wins it 1 point and the match" in falta.text


def test_the_truco_ladder_hands_the_quiero_back_and_forth(tutor):
    ladder = Driver(tutor.truco_calls())
    for call in ("truco", "quiero"):
        ladder.press("play", call)
    assert "Your rival accepted last and has the quiero" in ladder.text
    ladder.press("play", "retruco")
    assert "Quiero · play for 3 No quiero · give up 2" in ladder.text
    ladder.press("play", "no_quiero")
    assert "Your rival scores 2 points" in ladder.text


def test_the_price_of_folding_follows_the_house_rule(tutor):
    mazo = Driver(tutor.mazo())
    assert [cell.get_text() for cell in mazo.page.select("td")] == ["1", "1", "1", "2", "2"]
    mazo.press("rule", "mazo_penalty=True")
    assert [cell.get_text() for cell in mazo.page.select("td")] == ["2", "1", "1", "2", "2"]


def test_a_dilemma_shows_the_coachs_ranking_and_carries_no_mark(tutor):
    dilemma = Driver(tutor.dilemma())
    dilemma.press("play", "quiero")
    assert len(dilemma.page.select(".tt-ranking .tt-move")) == 3
    assert "more than one such hand in 4" in dilemma.text
    assert not dilemma.page.select(".tt-right, .tt-wrong")


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda t: Tutor("fr"), ValueError, "unknown language 'fr'"),
        (lambda t: Tutor("es", rules={"flor": True}), TypeError, "tutor.engine.Rules"),
        (lambda t: t.quiz("poker"), ValueError, "unknown lesson 'poker'"),
        (lambda t: t.cards("1e 8o"), MalformedError, "'8o' is not a card"),
        (lambda t: t.counter("1e 2e"), MalformedError, "three cards"),
        (
            lambda t: t.example(mano="1e 2e 3e", pie="1b 2b 3b", actions="1b"),
            IllegalMoveError,
            "1b",
        ),
    ],
)
def test_an_authors_slip_is_named(tutor, make, error, cause):
    with pytest.raises(error, match=cause):
        make(tutor)


def test_a_failing_callback_shows_a_plain_message_and_is_logged(caplog):
    class Broken(Panel):
        def draw(self):
            return button("Go", "go")

        def on_go(self, _value):
            raise KeyError("secret detail")

    broken = Driver(Broken(Context.for_page("en", this_ticket(0))))
    broken.post({"act": "go", "value": "", "step": ""})
    assert broken.widget.frame["fault"]
    assert "Something went wrong" in broken.widget.frame["notice"]
    assert "secret" not in str(broken.widget.frame)
    assert "secret detail" in caplog.text


def test_text_is_escaped():
    assert to_html(el("p", "<b>", title='"&'), "en") == '<p title="&quot;&amp;">&lt;b&gt;</p>'
