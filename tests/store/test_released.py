"""What each released schema stored must open whole. Never edit a dump: add the next one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.widgets.driving import Driver
from tutor.course.lessons import LESSONS
from tutor.engine import Rules
from tutor.school.codes import redeem_code
from tutor.school.progress import read_progress
from tutor.school.school import School, locate, ticket_for
from tutor.widgets import Tutor


@pytest.fixture
def school(tmp_path):
    with closing(sqlite3.connect(tmp_path / "truco.sqlite3")) as connection:
        connection.executescript((Path(__file__).parent / "released" / "0001.sql").read_text())
    return School(locate(tmp_path))


def test_cookies_codes_rules_and_progress_still_work(school):
    assert school.derive("cookies").startswith("33ab126848f3cf6d")
    assert redeem_code(school, "DH6T-DCN3-RSZ9", None) == "ana"
    assert school.learner("ana").house_rules() == Rules(target=15, flor=True)
    progress = read_progress(school.learner("ana"))
    best = {"hierarchy": (4, 5), "parda": (3, 4), "envido": (5, 6), "truco": (4, 5)}
    assert {slug: progress.lessons[slug].best for slug in best} == best
    assert (progress.lessons["hierarchy"].hands_played, progress.page) == (1, "practice")


def test_every_activity_opens_where_it_was_left(school, monkeypatch):
    for name, value in ticket_for(school.learner("ana")).items():
        monkeypatch.setenv(name, value)
    tutor = Tutor("en")
    for slug in LESSONS:
        quiz = Driver(tutor.quiz(slug))
        assert "Your result" in quiz.text
        assert len(quiz.page.select(".tt-review .tt-feedback.tt-wrong")) == 1
    assert tutor.guided("hierarchy").game.match.hand.actions == ("1b", "4o")
    assert "You say “Quiero”" in Driver(tutor.dilemma()).text
    game = tutor.practice().game
    assert (game.score, game.view().held) == ((0, 3), ("6o", "11c", "6b"))
    assert (game.match.hand.actions, game.own_count) == (("truco",), True)
