"""The workshops' prose and questions against the engine. nbval checks the stored outputs."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from tests.support.course.lessons import cells
from tutor.course.model.workshops import WORKSHOPS
from tutor.engine import DECK, envido_count, is_flor
from tutor.text.messages import LANGUAGES, say

HANDS = list(combinations(DECK, 3))
COUNTS = Counter(map(envido_count, HANDS))
FLORS = sum(map(is_flor, HANDS))


def source(name, lang="en"):
    return {cell.id: cell.source for cell in cells(lang, f"{name}.ipynb")}


def shown(name):
    """The text that each code cell stored."""
    return {
        cell.id: "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)
        for cell in cells("en", f"workshops/{name}.ipynb")
        if cell.cell_type == "code"
    }


def hands_with(event):
    return sum(map(event, HANDS))


def tex(cases):
    share = Fraction(cases, len(HANDS))
    return rf"\frac{{{share.numerator}}}{{{share.denominator}}}"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", WORKSHOPS)
def test_a_workshop_has_the_title_of_its_tile(name, lang):
    first = cells(lang, f"workshops/{name}.ipynb")[0]
    assert first.source.startswith(f"# {say(WORKSHOPS[name].title, lang)}\n")


@pytest.mark.parametrize("name", ["workshops/counting", "workshops/simulation"])
def test_every_language_gives_the_same_figures(name):
    def figures(lang):
        prose = (c.source for c in cells(lang, f"{name}.ipynb") if c.cell_type == "markdown")
        # The ancho de espadas and the espadão have no digit in their names.
        return [set(re.findall(r"\d+", text)) - {"1"} for text in prose]

    assert figures("es") == figures("en") == figures("pt")


def test_the_formulas_count_what_the_engine_does():
    text = source("workshops/counting")
    anchos = hands_with(lambda hand: "1e" in hand)
    top = hands_with(lambda hand: max(hand).strength > 10)
    low = sum(hands for count, hands in COUNTS.items() if count < 20)
    assert f"= {len(HANDS)}$$" in text["how-many"]
    assert rf"\frac{{{anchos}}}{{9880}} = {tex(anchos)}" in text["fraction"]
    assert rf"{tex(FLORS)} \approx {FLORS / 98.8:.1f}" in text["flor"]
    assert rf"{tex(top)} \approx {top / 98.8:.1f}" in text["at-least"]
    assert f"= {low}$" in text["two-hills"] and f"= {COUNTS[33]}$" in text["two-hills"]
    assert not set(COUNTS) & set(range(8, 20))
    assert f"= {comb(37, 3)}$" in text["given"]


def test_each_questions_reason_gives_its_answer():
    text = source("workshops/counting")
    events = {
        "question-a": lambda hand: all(card.is_figure for card in hand),
        "question-b": lambda hand: any(card.number == 3 for card in hand),
        "question-c": lambda hand: len({card.suit for card in hand}) == 2,
    }
    for cell, event in events.items():
        assert f"= {hands_with(event)} / 9880" in text[cell]
    for lang in LANGUAGES:
        assert re.search(f"{FLORS} .* flor .* {COUNTS[33]} ", source("start", lang)["opening"])


def test_the_stored_simulations_bear_out_the_prose():
    def misses(output):
        estimate, margin, exact = map(float, re.findall(r"([\d.]+)%", output))
        return abs(estimate - exact) / margin

    outputs = shown("simulation")
    assert 90 <= int(outputs["inside"]) < 100
    assert misses(outputs["with-27"]) < 1 and misses(outputs["put-back"]) > 3
