"""The crib's figures, against the rules as they are written."""

import pytest
from bs4 import BeautifulSoup

from tutor.course.pages.crib import crib
from tutor.engine import Rules
from tutor.topics.variants.service import QUESTIONNAIRE
from tutor.ui.html import to_html


def page(**rules):
    return BeautifulSoup(to_html(crib(Rules(**rules)), "en"), "html.parser")


def rows(sheet, section):
    return [row.get_text(" ") for row in sheet.select(f"#{section} tbody tr")]


def test_the_tables():
    sheet = page(flor=True)
    assert (len(sheet.select("#ladder li")), len(sheet.select("#ladder .tt-card"))) == (14, 40)
    assert rows(sheet, "pardas") == [
        "A Parda – A",
        "A B Parda A",
        "Parda A – A",
        "Parda Parda A A",
        "Parda Parda Parda Mano",
    ]
    assert rows(sheet, "truco") == ["Truco 2 1", "Retruco 3 2", "Vale cuatro 4 3"]
    envido = rows(sheet, "envido")
    assert len(envido) == 11 and "Envido, envido, real envido 7 4" in envido
    assert rows(sheet, "flor") == [
        "Flor against flor 4 3",
        "Contraflor 6 4",
        "Contraflor al resto falta 4",
        "Contraflor, contraflor al resto falta 6",
    ]
    assert [b.text.split()[-1] for b in sheet.select("#counting b")] == ["33", "25", "6"]
    assert len(sheet.select("#signs svg")) == 8


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({}, ["To 30, with buenas from 15", "At 20 to 10, it pays 10 points", "costs 1 point"]),
        ({"target": 15, "falta": "leader"}, ["buenas from 8", "Always what the leader lacks"]),
        ({"falta": "trailer"}, ["At 20 to 10, it pays 20 points"]),
        ({"mazo_penalty": True}, ["before any card or call, it costs 2 points"]),
        ({"mazo_penalty": True, "flor": True}, ["call or flor, it costs 2", "cancels envido"]),
    ],
)
def test_it_follows_the_house_rules(rules, words):
    sheet = page(**rules)
    assert [phrase for phrase in words if phrase not in sheet.get_text(" ")] == []
    assert bool(sheet.select("#flor")) == ("flor" in rules)


def test_it_leads_to_where_the_house_rules_are_changed():
    assert page().select_one("a.tt-button")["href"] == f"/lessons/variants#{QUESTIONNAIRE}"
