"""Reasons as data, from made-up findings; and their English, against the coach's own numbers."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from benchmarks.coach.claims import CLAIMS
from benchmarks.coach.positions import positions
from benchmarks.coach.wording import faults
from tests.support.playing import played
from tutor.coach.advice import Analysis, Shift
from tutor.coach.adviser import SolvedCoach, explain
from tutor.coach.hints import move_hint
from tutor.coach.ranking import gives_up
from tutor.coach.reasons.choosing import reasons
from tutor.coach.reasons.position import Position, is_bet
from tutor.coach.reasons.reason import Degree, Flaw, Merit, Tell, TellingAct, degree
from tutor.engine import Hand
from tutor.engine.calls import Call, parse_actions
from tutor.engine.cards import Card
from tutor.text.messages import LANGUAGES, joined, say
from tutor.text.moves import suggest

POINT = 0.03


def seen(actions, mano, pie="4b 5b 6c", score=(0, 0)):
    hand = Hand.from_cards([mano, pie], score=score).play_all(parse_actions(actions))
    return hand.view(hand.to_act)


def findings(view, best, wins=0.5, count=0.3, **changes):
    """Every other move is a point worse than `best`."""
    legal = view.legal()
    found = Analysis(
        basis="solved",
        values={action: 0.5 if action == best else 0.5 - POINT for action in legal},
        frequencies={},
        point=POINT,
        holds={},
        count_wins=count,
        card_wins={card: wins for card in legal if isinstance(card, Card)},
        hand_wins=wins,
        refusals={action: 0.4 for action in legal if is_bet(action)},
    )
    return replace(found, **changes)


def reason(view, best, of=None, **numbers):
    return reasons(Position(view, findings(view, best, **numbers)))[of or best]


def test_every_point_has_its_words():
    assert all(merit.value.rule.text for merit in Merit)
    assert all(flaw.value.text for flaw in Flaw)


def test_only_a_certainty_is_called_one():
    assert [degree(chance) for chance in (0, 1e-9, 1 - 1e-9, 1)] == [
        Degree.IMPOSSIBLE,
        Degree.SELDOM,
        Degree.VERY_LIKELY,
        Degree.CERTAIN,
    ]


@pytest.mark.parametrize(
    ("actions", "mano", "pie", "best", "wins", "merit"),
    [
        ("12o", "12o 4c 5c", "7o 3c 11e", "3c", 0.7, Merit.TAKE_FIRST),
        ("12o", "12o 4c 5c", "7o 3c 11e", "7o", 0.7, Merit.DISGUISE),
        ("12o", "12o 4c 5c", "7o 3c 11e", "11e", 0.7, Merit.GIVE_FIRST),
        ("12o", "12o 4c 5c", "2o 4e 11e", "4e", 0.2, Merit.LET_GO),
        ("1e", "1e 4c 5c", "7o 3c 11e", "11e", 0.5, Merit.THROW_LOW),
        ("3o", "3o 4c 5c", "7o 3c 11e", "3c", 0.7, Merit.TIE_AND_KEEP),
        ("3o 4b 2c", "3o 2c 5c", "4b 1e 6c", "1e", 0.3, Merit.MUST_WIN),
        ("3o 4b", "3o 2c 5c", "4b 5b 6c", "5c", 0.7, Merit.KEEP_BEST),
        ("3o 4b", "3o 2c 5c", "4b 5b 6c", "2c", 0.7, Merit.END_IT),
        ("3o 4b", "3o 1e 5c", "4b 5b 6c", "5c", 1, Merit.HIDE_CARDS),
        ("4o 4b", "4o 2c 5c", "4b 5b 6c", "2c", 0.7, Merit.BEST_AFTER_PARDA),
        ("4o 4b", "4o 2c 5c", "4b 5b 6c", "5c", 0.7, Merit.HOLD_BACK),
        ("truco", "4o 2c 5c", "12b 5b 6c", "quiero", 0.3, Merit.WORTH_THE_PRICE),
        ("truco", "4o 2c 5c", "12b 5b 6c", "quiero", 0.1, Merit.STILL_TO_PLAY),
        ("truco", "4o 2c 5c", "12b 5b 6c", "no_quiero", 0.1, Merit.NOT_WORTH_THE_PRICE),
        ("truco", "4o 2c 5c", "12b 5b 6c", "no_quiero", 0.3, Merit.HARD_TO_PLAY),
        ("truco", "4o 2c 5c", "1e 1b 6c", "quiero", 1, Merit.HIDE_CARDS),
        ("3o 4b", "3o 4c 5c", "4b 5b 6c", "truco", 0.1, Merit.BLUFF_WORST),
        ("3o 4b", "3o 1b 5c", "4b 5b 6c", "truco", 0.9, Merit.GOOD_CARDS),
    ],
)
def test_the_first_move_is_argued_for_by_what_it_does(actions, mano, pie, best, wins, merit):
    assert reason(seen(actions, mano, pie), best, wins=wins).points[0] is merit


def test_the_score_can_be_the_reason():
    def why(score, actions, best):
        return reason(seen(actions, "4o 2c 5c", score=score), best, wins=0.2).points

    assert why((29, 10), "truco", "quiero") == (Merit.MUST_ACCEPT,)
    assert why((28, 10), "truco", "no_quiero") == (Merit.MATCH_AT_RISK,)
    assert why((10, 29), "", "truco") == (Merit.FREE_BET,)
    assert why((20, 28), "real_envido", "falta_envido") == (Merit.CHEAPER_BET,)


def test_the_move_argued_for_is_the_first_ranked_even_a_hair_under_another():
    view = seen("12o", "12o 4c 5c", "7o 3c 11e")
    found = findings(view, "3c")
    found = replace(found, values={**found.values, "7o": 0.5001})
    first = explain(view, found).options[0]
    assert (first.action, first.value) == ("3c", 0.5)
    assert reasons(Position(view, found))["3c"].points[0] is Merit.TAKE_FIRST


def test_a_card_that_loses_the_hand_on_the_spot_is_told_so_however_little_it_costs():
    view = seen("3o 4b 2c", "3o 2c 5c", "4b 1e 6c")
    values = {Card("1e"): 0.5, Card("6c"): 0.5}
    found = reason(view, "1e", of="6c", values=values, card_wins={"1e": 0.5, "6c": 0})
    assert (found.points, found.other) == ((Flaw.LOSES_NOW,), "1e")
    after_parda = seen("4o 4b 2c", "4o 2c 5c", "4b 1e 6c")
    found = reason(after_parda, "1e", of="6c", values=values, card_wins={"1e": 1, "6c": 0})
    assert found.points == (Flaw.LETS_SLIP,)


def test_a_bet_that_is_hardly_ever_refused_is_not_recommended_as_a_bluff():
    view = seen("", "4o 5c 6e")
    refusals = dict.fromkeys(findings(view, "truco").refusals, 0.02)
    found = reason(view, "truco", wins=0.1, refusals=refusals)
    assert (found.points, found.bluff) == ((Merit.LONG_SHOT,), False)


def test_close_is_measured_in_the_match_as_well_as_in_points():
    view = seen("3o 4b 4c 5b 6c", "3o 4c 2c")
    for point, merit in ((POINT, Merit.CLOSE), (0.5, Merit.PLAYABLE)):
        values = {Call.TRUCO: 0.5, Card("2c"): 0.5 - 0.09 * point}
        assert reason(view, "truco", of="2c", values=values, point=point).points == (merit,)


def test_folding_at_once_is_last_with_its_true_value_and_nothing_argues_for_it():
    view = seen("", "4o 5c 6e")
    found = findings(view, "mazo")
    *others, last = reasons(Position(view, found)).values()
    assert (last.move, last.points) == ("mazo", (Flaw.AT_ONCE,))
    assert explain(view, found).options[-1].value == max(found.values.values())
    assert all(each.other is not Call.MAZO for each in others)


def test_a_bluff_and_a_trap_are_called_one_and_the_hint_shows_their_own_chance():
    view = seen("", "7o 6o 4c")
    for best, bluff, shown in (("truco", True, 0.4), ("4c", False, 0.95)):
        advice = explain(view, findings(view, best, wins=0.1, count=0.95))
        first, hint = advice.options[0], move_hint(view, advice, advice.options[0].action)
        assert (first.bluff, first.trap, hint.chance) == (bluff, not bluff, shown)
        assert say(hint.label, "en") == ("Bluff" if bluff else "Trap")
    honest = explain(view, findings(view, "envido", count=0.95))
    assert move_hint(view, honest, Call.ENVIDO).label is None


def test_a_reading_far_from_the_plain_odds_names_the_act_that_moved_it():
    view = seen("3o truco", "3o 3c 4c")
    assert reason(view, "quiero", wins=0.7, hand_shift=Shift(0.81, 1)).reading is None
    found = findings(view, "quiero", wins=0.4, hand_shift=Shift(0.81, 1))
    assert reasons(Position(view, found))["quiero"].reading == TellingAct(Call.TRUCO, 0.81)
    hint = move_hint(view, explain(view, found), Call.QUIERO)
    assert re.search("cantó truco.*buenas cartas.*81%", say(hint.reading, "es"))


def test_a_hidden_card_is_certain_only_once_no_other_hand_fits():
    deal = ("7e 6e 12c", "3o 2b 5c")
    # A 7 and a 6 of another suit would count 33 too.
    likely = reason(seen("envido quiero 6e", *deal), "2b", holds={Card("7e"): 0.93}).clue
    sure = reason(seen("envido quiero 6e 2b 5c 12c truco", *deal), "no_quiero").clue
    assert (likely.tell, likely.cards, likely.degree) == (Tell.HOLDS, ("7e",), Degree.VERY_LIKELY)
    assert (sure.tell, sure.cards, sure.degree) == (Tell.HOLDS, ("7e",), Degree.CERTAIN)


def test_the_words_are_those_of_the_table():
    view = seen("envido quiero 6e 2b 5c 3c truco", "6e 12e 3c", "3o 2b 5c")
    assert say(explain(view, findings(view, "quiero", wins=1)).options[0].why, "es").count(
        "Tu rival cantó 26 y tiró el 6 de espadas, así que seguro tiene una figura de espadas."
    )
    assert [say(suggest(move), "es") for move in parse_actions("1e 10o 12c 7b truco")] == [
        "Tirá el ancho de espadas.",
        "Tirá la sota de oros.",
        "Tirá el rey de copas.",
        "Tirá el 7 de bastos.",
        "Cantá truco.",
    ]


def test_a_slip_is_hoped_for_only_where_one_could_help():
    def why(view):
        return say(explain(view, findings(view, "no_quiero", wins=0)).options[0].why, "en")

    # With the first trick lost, it takes both of the others, and a 4 can only tie.
    assert "slips" not in why(seen("3c 5e truco", "3c 1b 6e", "5e 4b 4o"))
    # After a parda, the rival's 33 holds a 7 that wins and a 6 that would lose to the 7 de copas.
    assert "slips" in why(seen("envido quiero 4c 4b truco", "7e 6e 4c", "4b 7c 5o"))


@cache
def advised():
    return [(hand, view, SolvedCoach().advise(view)) for hand, view in positions(80)]


def shuffled(view, found, rng):
    """The same findings with any values, to reach the reasons that a sound coach seldom gives."""
    spread = rng.choice((0.1, 1, 3)) * found.point
    lost = {a for a, value in found.values.items() if value < 1e-9 or gives_up(view, found, a)}
    values = {a: 0 if a in lost else 0.5 + spread * rng.random() for a in found.values}
    return explain(view, replace(found, values=values, frequencies={}))


def test_no_reason_disagrees_with_its_numbers_or_argues_for_another_move():
    checked, rng = Counter(), Random(0)
    for hand, view, advice in advised():
        for each in (advice, *(shuffled(view, advice.analysis, rng) for _ in range(4))):
            assert [*faults(hand, view, each, checked)] == [], (hand.dealt, hand.actions)
    assert len(checked) > 0.7 * len(CLAIMS)


def test_the_check_catches_words_that_were_meant_for_other_numbers():
    hand = played("truco", ("4o 2c 5c", "12b 5b 6c"))
    view = hand.view(1)
    advice = explain(view, findings(view, "quiero", wins=0.7))
    assert not [*faults(hand, view, advice, Counter())]
    for wrong in (findings(view, "quiero", wins=0.2), findings(view, "no_quiero", wins=0.7)):
        assert [*faults(hand, view, replace(advice, analysis=wrong), Counter())]


def test_every_move_has_whole_sentences_in_every_language():
    for hand, view, advice in advised():
        assert {option.action for option in advice.options} == set(hand.legal())
        hint = move_hint(view, advice, advice.options[0].action)
        for message in (joined(hint.why, hint.rule), *(o.why for o in advice.options)):
            texts = {say(message, lang).strip() for lang in LANGUAGES}
            assert len(texts) == len(LANGUAGES)
            assert all(re.fullmatch(r"[A-ZÁÉÍÓÚ][^{}]{10,420}[.»”]", text) for text in texts)


def test_moves_that_are_not_on_offer_are_not_mentioned():
    for hand, view, advice in advised():
        if all(isinstance(action, Card) for action in hand.actions) and not view.table.bets.flor:
            found = advice.analysis
            cards = explain(view, replace(found, values={c: found.values[c] for c in view.held}))
            hint = move_hint(view, cards, cards.options[0].action)
            text = say(joined(hint.rule, *(option.why for option in cards.options)), "en")
            assert not re.search(r"envido|truco|\bbets?\b|bluff|trap|stake|[Ff]old", text)
