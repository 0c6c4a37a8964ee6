import random
import sys

import pytest

from tutor.coach import advise
from tutor.engine import Hand
from tutor.engine.errors import Refusal
from tutor.own_bots.model.player import as_player, seeded
from tutor.text.messages import LANGUAGES, say
from tutor.text.moves import why_refused
from tutor.widgets import BotError, Tutor

HAND = Hand.from_cards(["7o 6o 1e", "4c 5b 12e"]).play("truco")


def failure(bot, **how):
    with pytest.raises(BotError) as caught:
        as_player(bot, **how).play(HAND, HAND.view())
    return caught.value


def lines(error):
    return [(line.function, line.text) for line in error.lines]


def best_card(view):
    if not view.held:
        return "mazo"
    return max(view.held)


def deaf(view):
    return best_card(view)


def note(view):
    pass


def forgetful(view):
    note(view)
    max(view.held)


def greedy(view):
    return view.held[3]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_illegal_move_is_told_with_its_reason_its_line_and_the_legal_ones(lang):
    error = failure(deaf, lang=lang)
    assert (error.returned, error.reason, error.view) == ("12e", Refusal.CALL_WAITS, HAND.view())
    assert lines(error) == [
        ("deaf", "return best_card(view)"),
        ("best_card", "return max(view.held)"),
    ]
    assert error.lines[0].number == deaf.__code__.co_firstlineno + 1
    assert say(why_refused(error.reason), lang)[1:] in str(error)
    assert all(f"'{move}'" in str(error) for move in ("12e", *HAND.legal()))


def test_a_forgotten_return_is_blamed_on_the_function_that_forgot():
    error = failure(forgetful)
    assert "without a return" in str(error)
    assert lines(error) == [("forgetful", "max(view.held)")]


def test_a_fault_that_comes_by_chance_is_found_again():
    def moody(view):
        if next(first) or random.random() < 0.1:
            return "vale_cuatro"
        return "quiero"

    first = iter([True, *[False] * 1000])
    with seeded(0):
        assert lines(failure(moody)) == [("moody", 'return "vale_cuatro"')]


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (lambda view: "No quiero", "Did you mean 'no_quiero'?"),
        (lambda view: "", "A move is a card or a call"),
        (lambda view: view.legal(), "one move alone"),
        (lambda view: ["quiero"], "one move alone"),
        (lambda view: advise(view)[0], ".action"),
        (lambda view: True, "returned True, which is not a move"),
        (lambda view: "x" * 10**6, "xxx…"),
        (lambda view: "1e", "does not hold that card"),
        (lambda view: sys.exit(), "SystemExit"),
    ],
)
def test_whatever_else_it_gives_is_explained(bot, told):
    assert told in str(failure(bot)) and len(str(failure(bot))) < 500


def test_an_exception_shows_the_learners_line_and_none_of_ours():
    error = failure(greedy)
    assert isinstance(error.raised, IndexError) and error.__cause__ is error.raised
    assert lines(error) == [("greedy", "return view.held[3]")]
    assert "IndexError: tuple index out of range" in str(error)


@pytest.mark.parametrize("bot", [deaf, greedy])
def test_a_served_page_is_told_nothing_of_the_code(bot):
    told = str(failure(bot, served=True))
    assert bot.__name__ in told and "view" not in told and "IndexError" not in told


def test_a_series_stops_at_the_bot_that_failed_and_keeps_its_view():
    tutor = Tutor("es", seed=1)
    with pytest.raises(BotError) as caught:
        tutor.series("club", against=deaf)
    error = tutor.bot_error
    assert error is caught.value and error.bot == "deaf"
    assert deaf(error.view) == error.returned not in error.view.legal()
