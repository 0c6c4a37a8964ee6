import json
from dataclasses import asdict, replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.playing import house_rules, random_states, seeds
from tutor.engine import Rules
from tutor.engine.cards import parse_cards
from tutor.engine.events import Said
from tutor.questions.model.count_announcing import SON_BUENAS
from tutor.review.model.entered_hand import EnteredHand, parse_entered

MINE = parse_cards("5o 4o 12b")  # 29


def told(steps, **more):
    return EnteredHand(Rules(), MINE, steps=tuple(steps.split()), **more)


@settings(max_examples=30)
@given(seeds, house_rules, st.sampled_from([0, 1]))
def test_any_real_hand_can_be_told_and_gives_the_view_that_its_player_had(seed, rules, seat):
    first, *later = random_states(seed, rules)
    _, score, flors, *_ = first.table.setup
    story = EnteredHand(
        rules, first.dealt[seat], seat, (score[seat], score[1 - seat]), 1 - seat in flors
    )
    for hand in later:
        assert hand.actions[-1] in story.next_steps
        story = story.then(hand.actions[-1])
        if story.awaits_count:
            (count,) = [e.count for e in hand.table.log if isinstance(e, Said) and e.seat != seat]
            word = SON_BUENAS if count is None else str(count)
            assert word in story.next_steps
            story = story.then(word)
        assert story.view == replace(hand.view(seat), shown=())
    assert story.finished and not story.next_steps
    assert parse_entered(json.loads(json.dumps(asdict(story)))) == story


def test_only_what_fits_the_counts_can_be_told():
    assert told("envido quiero").next_steps == [SON_BUENAS, "30", "31", "32", "33"]
    cards = told("envido quiero 33 4o 1e 7c 12b 5o").next_steps
    assert cards == ["6c", "truco", "mazo"]
    assert not set(MINE) & set(told("", seat=1).next_steps)


def test_a_change_sets_aside_the_moves_that_no_longer_fit_and_undoing_it_brings_them_back():
    story = told("envido no_quiero 4o 1e")
    other = replace(story, cards=parse_cards("5o 3o 12b")).fitted()
    assert (other.steps, other.set_aside) == (("envido", "no_quiero"), ("4o", "1e"))
    assert replace(replace(other, cards=MINE[:2]).fitted(), cards=MINE).fitted() == story
    assert other.then("3o").set_aside == ()


def test_a_shorter_match_brings_the_score_within_it():
    story = EnteredHand(Rules(flor=True), MINE, score=(20, 3), rival_flor=True)
    shorter = story.with_rules(Rules(target=15))
    assert (shorter.score, shorter.rival_flor) == ((14, 3), False)
