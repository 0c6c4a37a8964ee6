"""A small class and a question of every kind, for the exports to be tried on."""

import csv
from functools import cache
from io import StringIO
from random import Random

from bs4 import BeautifulSoup

from tutor.classroom.accounts.model import Person
from tutor.classroom.assignments.model.marks import Mark, MarkColumn, MarkSheet
from tutor.classroom.assignments.pages.plain_question import situation
from tutor.classroom.classes.model import MarkScale
from tutor.engine.rules import Rules
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.question import DIFFICULTIES
from tutor.ui.html import el, to_html

PEOPLE = (
    Person("Zoé Ibáñez", "Ibáñez", "zoe@example.org", "0042", "zoe", "71", "3B"),
    Person("Beto Ruiz", "Ruiz", "beto@example.org", "77", "beto", "72", "3B"),
    Person("=1+1", "", "uno@example.org", "A9", "uno", "73", "3B"),
)
MARKS = MarkSheet(
    MarkScale.PERCENT,
    PEOPLE,
    (
        MarkColumn("Pardas", (Mark(2 / 3), Mark(0), Mark(absent=True))),
        MarkColumn("Envido", (Mark(1, late=True), Mark(), Mark(0.25, late=True, by_hand=True))),
    ),
)
FORMULAS = ("=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "\r=1", "a,=1", 'a;"=1', "1,-1")


def table_of(people, titles=("Quiz",)):
    return MarkSheet(
        MarkScale.TEN, people, [MarkColumn(t, [Mark(0.75)] * len(people)) for t in titles]
    )


def read_csv(data, separator=","):
    return list(csv.reader(StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def formulas_in(data):
    """The cells that a spreadsheet would run, whichever separator it expects."""
    cells = [cell for separator in ",;" for row in read_csv(data, separator) for cell in row]
    return [cell for cell in cells if cell.lstrip(' \t\r"').startswith(tuple("=+-@"))]


@cache
def questions_of(kind):
    rng = Random(kind)
    houses = Rules(), Rules(15, True, "leader", True), Rules(40, False, "trailer")
    return [KINDS[kind].generate(rng, rules, level) for level in DIFFICULTIES for rules in houses]


def soup(*nodes):
    return BeautifulSoup(to_html(el("", *nodes), "en"), "html.parser")


def lines(scene):
    page = soup(situation(scene, lambda face: el("i", str(face))))
    return [" ".join(line.get_text(" ").split()) for line in page.select("p, tr, li")]
