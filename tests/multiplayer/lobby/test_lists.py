"""The lobby's lists: short whoever is online, and still under a finger."""

from dataclasses import replace
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.classroom import Clock
from tutor.multiplayer.lobby.widgets.room_lists import FIRST, LINGER, MORE, OnlineList, StableList
from tutor.multiplayer.tables.model import Player
from tutor.ui.html import el, to_html


def test_three_hundred_online_are_a_short_list_that_can_be_searched(school):
    people = [Player(f"id{n}", f"<b>Ñandú {n}", "guests", True, None, n < 100) for n in range(300)]
    online = OnlineList(replace(school.learner("me"), clock=Clock()))

    def shown():
        page = el("", online.draw(lambda handle, _: el("i", data_value=handle), None, {}))
        assert "<b>Ñ" not in to_html(page, "en")
        return [online.id_of(node.attrs["data-value"]) for node in page.walk() if node.tag == "i"]

    online.follow(people)
    first = shown()
    assert first == [f"id{n}" for n in range(100, 100 + FIRST)]
    online.more()
    online.follow(people[::-1])
    assert shown()[:FIRST] == first and len(shown()) == FIRST + MORE
    online.follow([person._replace(playing=person.id != "id0") for person in people])
    assert shown() == ["id0"]
    online.follow(people)
    online.seek("257 ÑANDU")
    assert shown() == ["id257"]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sets(st.sampled_from("abcdef")), st.integers(0, 6)), max_size=8))
def test_news_never_moves_a_row_or_hands_its_place_straight_to_another(news):
    listing, now, last_seen = StableList(), Clock().now, {}
    for keys, seconds in news:
        now += timedelta(seconds=seconds)
        before = list(listing.lines)
        last_seen |= {line.key: now for line in before if not line.gone_at}
        listing.follow({key: key for key in sorted(keys)}, now)
        assert sorted(line.key for line in listing.lines if not line.gone_at) == sorted(keys)
        for place, line in enumerate(before):
            if line.key in keys or now - last_seen[line.key] < LINGER:
                assert listing.lines[place].key == line.key
