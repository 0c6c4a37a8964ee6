import pytest

from tests.support.playing import FOUR, played
from tutor.engine.cards import DECK, parse_cards
from tutor.engine.signs import Sign, sign_of, signs_for


def test_each_sign_stands_for_its_cards():
    meanings = [" ".join(sorted(sign.cards, key=str)) for sign in Sign][:-1]
    assert meanings == ["1e", "1b", "7e", "7o", "3b 3c 3e 3o", "2b 2c 2e 2o", "1c 1o"]
    assert sorted(str(card) for sign in Sign for card in sign.cards) == sorted(map(str, DECK))
    assert len(Sign.NOTHING.cards) == 26 and not any(map(sign_of, Sign.NOTHING.cards))


@pytest.mark.parametrize(
    ("cards", "signs"),
    [
        ("2c 4e 1e", "espada two"),
        ("1o 7o 7e", "seven_espadas seven_oros false_ace"),
        ("3e 12c 3o", "three three"),
        ("7b 7c 12e", "nothing"),
    ],
)
def test_an_honest_player_signals_each_good_card_strongest_first(cards, signs):
    assert list(signs_for(parse_cards(cards))) == signs.split()


def test_a_view_holds_only_the_signs_of_its_own_side():
    hand = played("", FOUR)
    assert hand.signalled(0).signs == ((Sign.THREE,), (), (Sign.THREE,), ())
    assert hand.signalled(3).signs == ((), (Sign.TWO,), (), (Sign.NOTHING,))
    assert hand.view(0).with_signs({1: [Sign.ESPADA]}) == hand.view(0)
    assert played("").signalled(0) == played("").view(0)
