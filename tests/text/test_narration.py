from hypothesis import given

from tests.support.playing import house_rules, played, random_states, seeds
from tutor.text.messages import LANGUAGES, say
from tutor.text.narration import narrate


def story(hand, seat):
    return [say(line, "en") for line in narrate(hand.view(seat))]


def test_a_hand_is_told_from_the_listeners_seat():
    assert story(played("envido quiero 4e 4o truco no_quiero"), 1) == [
        "Your rival says “Envido”.",
        "You say “Quiero”.",
        "Your rival says “33”.",
        "You say “Son buenas”.",
        "Your rival scores 2 points for the envido.",
        "Your rival plays the 4 de espadas.",
        "Your 4 de oros ties with the 4 de espadas: parda. "
        "Whoever wins the second trick now wins the hand.",
        "Your rival says “Truco”.",
        "You say “No quiero”.",
        "Your rival scores 1 point for the refused call.",
    ]


def test_only_the_holder_of_an_equal_count_learns_that_it_was_a_tie():
    hand = played("envido quiero", ("6c 1c 4b", "7b 12b 2o"))
    assert "tie goes to mano" in story(hand, 1)[3]
    assert "tie" not in " ".join(story(hand, 0))


def test_flor_is_answered_in_its_own_words_and_a_later_truco_is_not():
    told = story(played("no_quiero truco quiero", ("7c 6c 5c", "5o 4o 12o"), flor=True), 1)
    assert (told[2], told[-1]) == ("You say “Con flor me achico”.", "You say “Quiero”.")


@given(seeds, house_rules)
def test_every_event_has_a_line_and_no_hidden_card_is_named(seed, rules):
    *_, hand = random_states(seed, rules)
    for lang in LANGUAGES:
        lines = [say(line, lang) for line in narrate(hand.view(0))]
        assert len(lines) == len(hand.table.log)
        assert not any(f" {say(card, lang)}" in line for card in hand.held[1] for line in lines)
