import json
import re
import select
import subprocess

import pytest
from hypothesis import given, settings

from tests.support.app.serving import TUTOR
from tests.support.playing import house_rules, played, random_states, seeds
from tests.support.records import LINE, RECORD, RESULT, run
from tutor.cli.hint import rank_moves
from tutor.engine import Rules, TrucoError
from tutor.engine.events import Said
from tutor.engine.record import format_record
from tutor.engine.signs import signs_for
from tutor.engine.unseen import parse_view

UNSEEN = ["?", "?", "?"]
PIE = {"hands": [UNSEEN, ["5c", "11o", "10b"]], "actions": ["envido", "quiero", "6e"]}


def masked(hand, hide_played):
    """The record as the seat to act would write it."""
    record, rival = format_record(hand), 1 - hand.to_act
    hidden = hand.dealt[rival] if hide_played else hand.held[rival]
    record["hands"][rival] = ["?" if card in hidden else card for card in hand.dealt[rival]]
    said = [event.count for event in hand.table.log if isinstance(event, Said)]
    return {**record, "said": said or None}


@settings(max_examples=25)
@given(seeds, house_rules)
def test_unseen_cards_make_no_difference_to_the_view(seed, rules):
    for hand in random_states(seed, rules):
        if hand.finished:
            continue
        assert parse_view(format_record(hand)) == hand.view(hand.to_act)
        # A record has no way to say that unseen cards were announced as a lone flor.
        if hand.table.setup.flors != (1 - hand.to_act,):
            assert parse_view(masked(hand, seed % 2)) == hand.view(hand.to_act)


def test_the_advice_never_depends_on_the_rivals_unseen_cards():
    rivals = (["6e", "7e", "1b"], ["4o", "7e", "6e"], ["6e", "?", "?"], UNSEEN)
    first, *rest = (
        rank_moves({**PIE, "hands": [cards, PIE["hands"][1]], "said": [33, None]})
        for cards in rivals
    )
    assert rest == [first] * 3


@pytest.mark.parametrize(
    ("record", "hand"),
    [
        # Nothing beats 33, so there is nothing to tell.
        ({"hands": ["7c 6c 4e", "? ? ?"], "actions": ["envido", "quiero"]}, "envido quiero"),
        (
            {
                "hands": ["? ? ?", "5o 4o 12b"],
                "actions": ["envido", "quiero", "4e"],
                "said": [33, 29],
            },
            "envido quiero 4e",
        ),
    ],
)
def test_said_as_people_write_it(record, hand):
    hand = played(hand)
    assert parse_view(record) == hand.view(hand.to_act)


BAD = [
    ({"actions": ["mazo"]}, "the hand is over"),
    ({"actions": ["falta_envido", "quiero"]}, "the hand is over"),
    ({"hands": [UNSEEN] * 3}, "2, 4 or 6 seats"),
    ({"hands": [UNSEEN, UNSEEN]}, 'every seat has a "?"'),
    ({"actions": []}, 'seat 0 is to act, so none of its cards can be "?"'),
    ({"hands": [["6e", "7e", "1b"], ["5c", "?", "10b"]], "said": [33, None]}, "seat 1 is to act"),
    ({}, 'needs "said"'),
    ({"said": [19, None]}, "no cards fit all that seat 0 has played and said"),
    ({"said": [5, None]}, "no cards fit all that seat 0"),  # the 6 alone counts more
    ({"said": [None, 5]}, "is impossible"),
    ({"said": [33, 6]}, "is impossible"),
    ({**RECORD, "said": [7, None]}, "said is impossible for seat 0: its cards say 6"),
    ({"said": [33, None], "actions": ["envido", "no_quiero", "6e"]}, "no envido or flor was"),
    ({"said": 33}, "said is 2 counts by seat"),
    ({"said": [33]}, "said is 2 counts by seat"),
    ({"said": ["33", None]}, "said is 2 counts by seat"),
    ({"said": [True, None]}, "said is 2 counts by seat"),
    ({"actions": ["5c"]}, "action 1"),
    ({"actions": ["?"]}, "action 1: '?' is neither a card"),
    ({"actions": [["6e"]]}, "action 1"),
    ({"hands": [["?", "?"], ["5c", "11o", "10b"]]}, "seat 0 needs three cards"),
    ({"hands": [["?", "?", "5c"], ["5c", "11o", "10b"]]}, "only one 5c"),
    ({"hands": [["?", "?", "8c"], ["5c", "11o", "10b"]]}, "'8c' is not a card"),
    ({"hands": [UNSEEN, None]}, "seat 1 needs three cards"),
    ({"rules": {"flor": True}, "actions": ["contraflor"]}, "action 1"),
    ({"rules": {"flor": True}, "actions": ["6e"], "said": [33, None]}, 'goes in "flors"'),
    ({"score": [30, 0]}, "both scores from 0 to 29"),
]


@pytest.mark.parametrize(("change", "cause"), BAD)
def test_a_bad_record_names_its_cause(change, cause):
    with pytest.raises(TrucoError, match=re.escape(cause)):
        parse_view({**PIE, **change})


def test_the_command_ranks_every_legal_move_and_goes_on_after_an_error():
    done = run("hint", "-", data=f"{json.dumps(PIE)}\n\n{LINE}\n".encode())
    error, result = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (1, b"")
    assert error["error"].startswith("line 1, action 2: counts are announced")
    assert list(result) == ["to_act", "basis", "tricks", "moves"]
    assert 0 < result["tricks"] < 1
    assert result["to_act"] == 1 and result["basis"] in ("solved", "estimated")
    moves = result["moves"]
    assert sorted(move["action"] for move in moves) == RESULT["legal"]
    values = [move["value"] for move in moves]
    assert values == sorted(values, reverse=True) and 0 < values[-1] < values[0] < 0.5
    assert sum(move["frequency"] for move in moves) == pytest.approx(1, abs=1e-4)
    assert all(move["why"].endswith(".") for move in moves)


def test_the_command_answers_each_line_before_the_next_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([TUTOR, "hint", "-"], **pipes) as coach:
        coach.stdin.write(LINE.encode() + b"\n")
        assert select.select([coach.stdout], [], [], 60)[0]
        assert json.loads(coach.stdout.readline()) == rank_moves(RECORD)
    assert coach.returncode == 0


def test_unseen_cards_are_a_flor_only_when_nothing_else_leaves_a_move():
    mine = ["2e", "1e", "4e"]
    record = {"rules": {"flor": True}, "actions": []}
    assert parse_view({**record, "hands": [mine, UNSEEN]}).table.setup.flors == (0,)
    for score in ([0, 0], [0, 28]):
        view = parse_view({**record, "hands": [UNSEEN, mine], "score": score})
        assert view.table.setup.flors == (0, 1)


TEAMS = {
    "hands": [UNSEEN, UNSEEN, ["3e", "4o", "5c"], UNSEEN],
    "actions": ["envido", "quiero", "6e", "12b"],
    "said": [27, 31, None, None],
}


@pytest.mark.parametrize("seed", range(12))
def test_a_record_of_teams_needs_only_what_the_seat_to_act_saw(seed):
    seats = (4, 6)[seed % 2]
    for hand in [*random_states(seed, Rules(flor=seed % 3 == 0), seats)][:-1]:
        view, record = hand.signalled(hand.to_act), format_record(hand)
        said = {event.seat: event.count for event in hand.table.log if isinstance(event, Said)}
        record["signs"] = [list(signs_for(cards)) for cards in hand.dealt]
        assert parse_view(record) == view
        record["hands"] = [c if s == view.seat else UNSEEN for s, c in enumerate(record["hands"])]
        record |= {"said": [*map(said.get, range(seats))], "flors": list(hand.table.setup.flors)}
        assert parse_view(record) == view


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"said": None}, 'action 2: counts are announced, so a record with "?" needs "said"'),
        ({"said": [27, 31]}, "said is 4 counts by seat"),
        ({"said": [None, 31, None, None]}, "said is impossible for seat 0"),
        ({"said": [27, 31, 33, None]}, "said is impossible for seat 2"),
        ({"said": [5, 31, None, None]}, "no cards fit all that seat 0"),
        ({"actions": ["6e", "12b"]}, "no envido or flor was accepted"),
        ({"actions": ["envido", "quiero"]}, "seat 0 is to act"),
        ({"actions": ["envido", "quiero", "mazo"]}, "the hand is over"),
        ({"actions": ["6e", "6e"]}, "action 2"),
        ({"actions": ["3e"]}, "action 1"),
        ({"actions": [None]}, "action 1"),
        ({"hands": [UNSEEN, None, UNSEEN, UNSEEN]}, "seat 1 needs three cards"),
        ({"signs": [["wink"], [], [], []]}, "'wink' is not a seña"),
        ({"signs": [[[]], [], [], []]}, "is not a seña"),
        ({"signs": ["espada"]}, "signs is 4 lists"),
        ({"flors": [0]}, "flors [0] is impossible"),
        ({"flors": [4]}, "flors is the seats"),
        ({"score": [30, 0]}, "both scores from 0 to 29"),
    ],
)
def test_a_bad_record_of_teams_names_its_cause(change, cause):
    with pytest.raises(TrucoError, match=re.escape(cause)):
        parse_view({**TEAMS, **change})


def test_teams_get_an_estimate_that_follows_the_signs():
    strong, weak = (
        rank_moves({**TEAMS, "signs": [signs, None, None, None]})
        for signs in (["espada"], ["nothing"])
    )
    assert (strong["to_act"], strong["basis"]) == (2, "estimated")
    assert strong["moves"][0]["value"] > weak["moves"][0]["value"]


def test_counts_that_no_one_deal_could_give_are_an_error():
    hands = [UNSEEN, UNSEEN, ["7e", "7b", "7o"], UNSEEN]
    record = {"hands": hands, "actions": ["envido", "quiero", "4e", "4b"]}
    with pytest.raises(TrucoError, match="no deal fits"):  # both need the 7 de copas
        rank_moves({**record, "said": [32, 33, None, None]})
