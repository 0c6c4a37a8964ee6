"""Assigned hands earn their credit by the student's own decisions."""

import pytest
from bs4 import BeautifulSoup

from tests.support.classroom import Class
from tests.support.exporting import read_csv
from tests.support.playing import played
from tests.support.reviewing import COACH, DEAL, REFUSED, SOUND, UNBEATABLE, do_deal
from tutor.classroom.assignments.model.content import AssignmentContent, hands_content
from tutor.classroom.assignments.model.deals import Deal
from tutor.classroom.assignments.model.marks import Mark, counted_attempt, mark_of
from tutor.classroom.assignments.pages.labels import mark_tags
from tutor.classroom.assignments.service.assignments import set_void
from tutor.classroom.assignments.service.attempts import HANDS, AssignedDeals
from tutor.classroom.assignments.service.gradebook import read_class_play, read_gradebook
from tutor.classroom.exports.model import hints_csv
from tutor.engine import Rules
from tutor.engine.calls import Call
from tutor.learners.school import School
from tutor.match.model.events import Hint, Play
from tutor.store.location import locate
from tutor.ui.html import el, to_html


def one_deal(hands):
    return AssignmentContent(Rules(), deals=(Deal(played("", hands), 0, "dice"),))


def star(game):
    return game.advice().options[0].action


def sit(group, student, assignment, choose=star, hints=(), step="3"):
    """Its first deal. `hints` are the turns of theirs, from 0, at which they take one."""
    deals = AssignedDeals(group.journal(student, assignment, HANDS), COACH)
    deals.load(Rules())
    turn = 0
    while not (game := deals.game).log.hand_over:
        if not game.bot_to_move:
            if turn in hints:
                deals.apply(Hint(game.chair, int(step)))
            turn += 1
        deals.apply(Play(game.bot_action() if game.bot_to_move else choose(game)))
    return deals.result


@pytest.fixture
def group(tmp_path):
    return Class(School(locate(tmp_path)))


@pytest.fixture(scope="module")
def content():
    return hands_content(1, "tests", Rules(), COACH)


def test_the_same_moves_earn_less_with_each_hint_and_nothing_if_all_were_copied(group, content):
    hands = group.assign(content, hints=True)
    turns = zip(group.students, ((), (0,), range(9)), strict=True)
    unaided, once, copied = (sit(group, student, hands, hints=hints) for student, hints in turns)
    assert unaided.detail == once.detail == copied.detail
    assert (unaided.credit, copied.credit) == (1, 0) and 0.66 <= once.credit < 1
    book = read_gradebook(group.room)
    assert [row[-1] for row in read_csv(hints_csv(book.by_assignment(), "en"))[1:]] == [
        "0",
        "1",
        str(copied.hints),
    ]
    assert copied.hints >= 3 and not read_class_play(book).unjudged


def test_the_first_step_of_a_hint_is_help_too(group, content):
    hands = group.assign(content, hints=True)
    assert sit(group, group.students[0], hands, hints=range(9), step="1").credit == 0


def test_no_deal_lets_giving_up_at_the_first_turn_earn_anything(group):
    rules = Rules(15, flor=True)
    for deal in hands_content(2, "folding", rules, COACH).deals:
        hands = group.assign(AssignmentContent(rules, deals=(deal,)))
        assert sit(group, group.students[0], hands, lambda _: "mazo").credit == 0


def test_the_rivals_hidden_cards_change_the_result_and_not_the_credit(group):
    ana, results = group.students[0], []
    for rival, last in (("4c 5o 6b", "6b"), ("4c 5o 1e", "1e")):
        hands = group.assign(one_deal(("3e 4b 1b", rival)))
        do_deal(group, ana, hands, f"3e 4c 4b 5o {last} 1b")
        results += counted_attempt(group.work(ana, hands)).results
    won, lost = results
    assert won.detail > 0 > lost.detail and won.credit == lost.credit > 0


def test_a_blunder_costs_the_hand_and_a_move_that_tutor_mode_stopped_is_the_one_marked(group):
    hands, (ana, beto, cora) = group.assign(one_deal(UNBEATABLE)), group.students
    do_deal(group, ana, hands, SOUND)
    do_deal(group, beto, hands, REFUSED)
    deals = AssignedDeals(group.journal(cora, hands, HANDS), COACH)
    deals.load(Rules())
    deals.apply(deals.game.vet(Call.MAZO))
    do_deal(group, cora, hands, f"think: {SOUND}")
    sound, refused, stopped = (mark_of(group.work(s, hands)).fraction for s in group.students)
    assert sound >= 0.75 and refused == stopped == 0


def test_an_assignment_with_a_par_is_still_marked_by_its_result(group):
    hands, (ana, beto, _) = group.assign(DEAL, hints=True), group.students
    do_deal(group, ana, hands, f"hint:1 hint:3 {SOUND}")
    do_deal(group, beto, hands, "1e 4c 1b 5o")  # one point short of par
    assert [mark_of(group.work(s, hands)) for s in (ana, beto)] == [Mark(1, hints=1), Mark(0.5)]


def test_an_old_par_that_the_best_play_no_longer_reaches_is_not_asked_for(group, content):
    (deal,), (ana, beto, _) = content.deals, group.students
    hands = group.assign(AssignmentContent(Rules(), deals=(deal._replace(par=29),)))
    best, folded = sit(group, ana, hands), sit(group, beto, hands, lambda _: "mazo")
    assert best.detail < 28 and best.credit == 1 > folded.credit


def test_hints_in_a_quiz_are_counted_unless_their_question_is_void(group):
    quiz, ana = group.assign(hints=True), group.students[0]
    group.sit(ana, quiz, "+").take_hint()
    group.sit(ana, quiz, "+++")
    assert mark_of(group.work(ana, quiz)) == Mark(1, hints=1)
    shown = to_html(el("p", 10, mark_tags(mark_of(group.work(ana, quiz)))), "en")
    assert BeautifulSoup(shown, "html.parser").text == "10 1 hint"
    set_void(group.room, quiz, 1, True)
    assert mark_of(group.work(ana, quiz)) == Mark(1)
