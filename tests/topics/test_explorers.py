from random import Random

import pytest

from tests.support.driving import Driver
from tests.support.languages import in_turn
from tutor.engine import IllegalMoveError, MalformedError, Rules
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
@pytest.mark.slow
def test_pressing_anything_in_any_order_never_fails(name, lang, rules):
    widget, rng, seen = Driver(WIDGETS[name](Tutor(lang, rules=rules, seed=0))), Random(0), set()
    for _ in range(16 if name == "dilemma" else 80):  # every other press there is a solve
        control = rng.choice(widget.controls())
        typed = rng.choice(["", "7", "27", "99", "x"])
        widget.send(control["data-act"], control.get("data-value", typed))
        seen.add(widget.widget.frame["html"])
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda t: Tutor("fr"), ValueError, "unknown language 'fr'"),
        (lambda t: Tutor("es", rules={"flor": True}), TypeError, "tutor.engine.Rules"),
        (lambda t: t.quiz("poker"), ValueError, "unknown lesson 'poker'"),
        (lambda t: t.cards("1e 8o"), MalformedError, "'8o' is not a card"),
        (lambda t: t.counter("1e 2e"), MalformedError, "3 cards"),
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
