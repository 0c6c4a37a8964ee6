"""A panel as an ipywidget among others: its layout, its observers, closing it and saving it."""

import gc
import re
import weakref
from base64 import b64decode
from xml.etree.ElementTree import fromstring

import pytest
from bs4 import BeautifulSoup
from ipywidgets import Layout, Widget

from tests.support.driving import Driver, hand_over
from tutor.learners.school import School
from tutor.learners.ticket import Ticket
from tutor.store.location import locate
from tutor.widgets import Tutor

HAND = "7o 6o 1e"


@pytest.fixture
def tutor():
    return Tutor("en", seed=1)


@pytest.fixture
def served(tmp_path, monkeypatch):
    school = School(locate(tmp_path))
    hand_over(Ticket(school.learner("ana")), monkeypatch)
    yield Tutor("en", seed=1)
    school.database.close()


def saved(widget):
    return widget._repr_mimebundle_()[0]["text/html"]


def test_a_panel_is_one_model_until_its_own_layout_is_asked_for(tutor, monkeypatch):
    made = []
    monkeypatch.setattr(Widget, "_widget_construction_callback", made.append)
    wide, plain = tutor.deck(), tutor.ladder()
    assert made == [wide, plain]
    wide.layout.max_width = "20em"
    wide.add_class("mine")
    assert wide.get_state()["layout"] == f"IPY_MODEL_{wide.layout.model_id}"
    assert (wide.frame["style"], wide.frame["classes"]) == ("max-width: 20em", "mine")
    assert not {"layout", "style", "classes"} & {*plain.get_state(), *plain.frame}
    plain.layout = Layout(width="50%")
    assert (plain.frame["style"], wide.layout.width) == ("width: 50%", None)
    plain.layout.width = None
    assert "style" not in plain.frame


def test_a_browser_cannot_set_a_trait(tutor):
    picker = tutor.picker(HAND)
    before = picker.get_state()
    state = {"value": ["1e", "2e", "3e"], "frame": {"html": "", "step": "x"}, "_esm": ""}
    data = {"method": "update", "state": state}
    picker._handle_msg({"content": {"data": data}, "buffers": []})
    assert (str(picker.value), picker.get_state()) == (HAND, before)


def test_a_closed_panel_is_let_go(tutor):
    falta = tutor.falta()
    falta.layout.width = "50%"
    gone = weakref.ref(falta)
    falta.close()
    falta.close()
    del falta
    gc.collect()
    assert gone() is None


def test_a_change_of_rules_sends_frames_only_where_it_shows(tutor):
    cards, falta = tutor.cards(HAND), tutor.falta()
    first = cards.frame, falta.frame
    tutor.target().value = 15
    assert cards.frame is first[0]
    assert falta.frame["html"] != first[1]["html"]


def test_an_observer_that_fails_is_named_and_breaks_nothing(tutor, caplog):
    deck = Driver(tutor.deck())
    deck.widget.observe(lambda change: 1 / (change.new.number - 7), "value")
    deck.press("card", "7e")
    assert deck.widget.value == "7e"
    assert "ZeroDivisionError" in deck.widget.frame["notice"]
    assert "ZeroDivisionError" in caplog.text
    deck.press("card", "6e")
    assert (deck.widget.value, deck.widget.frame["notice"]) == ("6e", "")
    with pytest.raises(ZeroDivisionError):
        deck.widget.value = "7c"
    assert "7 de copas" in deck.text


def test_one_failing_observer_keeps_new_rules_from_no_other_panel(tutor):
    first, second, target = tutor.falta(), tutor.falta(), Driver(tutor.target())
    first.observe(lambda _change: 1 / 0, "value")
    target.press("rule", "target=15")
    assert (first.value, second.value, target.widget.value) == ((10, 14), (10, 14), 15)
    assert first.frame["notice"]
    assert not target.widget.frame["notice"]


def test_an_observer_may_correct_the_value(tutor):
    falta = Driver(tutor.falta())
    falta.widget.observe(lambda change: setattr(change.owner, "value", (5, change.new[1])), "value")
    falta.press("mine", 29)
    assert falta.widget.value == (5, 20)
    assert falta.controls("mine")[0]["value"] == "5"


def test_a_served_page_gets_no_error_and_no_still_picture(served):
    deck = Driver(served.deck())
    deck.widget.observe(lambda _change: {}["the answer"], "value")
    deck.press("card", "7e")
    assert "the answer" not in str(deck.widget.get_state())
    assert "text/html" not in deck.widget._repr_mimebundle_()[0]
    deck.widget.close()
    assert deck.widget.frame["html"] == ""


def test_a_still_picture_has_only_what_an_untrusted_notebook_shows(tutor):
    widgets = tutor.counter(HAND), tutor.falta(), tutor.explore("deal"), tutor.explore("signs")
    for widget in widgets:
        page = BeautifulSoup(saved(widget), "html.parser")
        assert {tag.name for tag in page.find_all()} <= {"div", "span", "b", "i", "small", "img"}
        assert {name for tag in page.find_all() for name in tag.attrs} == {"style", "src", "alt"}
        for image in page.select("img"):
            svg = b64decode(image["src"].partition(",")[2]).decode()
            assert fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
            assert set(re.findall('href="#(.*?)"', svg)) <= set(re.findall('id="(.*?)"', svg))
    counter = BeautifulSoup(saved(widgets[0]), "html.parser")
    assert counter.img["alt"] == "7 de oros, 6 de oros, 1 de espadas"
    assert "33" in counter.text


def test_a_still_picture_is_the_same_for_everyone_and_keeps_hidden_cards_hidden():
    def pictures(tutor):
        dealt = tutor.quiz("envido"), tutor.drill("count"), tutor.guided("truco"), tutor.dilemma()
        return [*map(saved, (*dealt, tutor.practice(), tutor.explore("scorekeeper")))]

    assert pictures(Tutor("en", seed=1)) == pictures(Tutor("en", seed=2))
    example = saved(Tutor("en", seed=1).example(mano=HAND, pie="3c 11b 5b", actions="7o 3c"))
    assert "3 de copas" in example
    assert "de bastos" not in example
