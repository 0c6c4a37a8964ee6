"""Composing, following and printing assignments, on a real server."""

from dataclasses import replace
from datetime import UTC, datetime
from html import unescape
from xml.etree.ElementTree import fromstring, tostring

import pytest
from bs4 import BeautifulSoup

from tests.support.app.serving import wait_until
from tests.support.asynchronous import synchronous
from tests.support.classroom import Class, student_of, teacher_of
from tests.support.reviewing import DEAL, REFUSED, SOUND, do_deal, forget_reviews
from tutor.classroom.assignments.pages.assignment_page import LATEST
from tutor.classroom.assignments.service.assignments import assignments_of
from tutor.classroom.assignments.service.gradebook import read_class_play, read_gradebook
from tutor.questions.model.kinds import KINDS
from tutor.questions.model.puzzles import Puzzle
from tutor.text.messages import say


@pytest.fixture
def group(server):
    return Class(server.school())


@synchronous
async def test_times_are_the_classs_own_and_a_refused_form_keeps_what_was_typed(server, group):
    teacher, path = await teacher_of(server, group), f"{group.url}/compose"
    form = {"title": 'Ñ "1"', "skill-mazo": "on", "count": "3", "due": "2100-03-14T02:30"}
    assert (await teacher.do(path, "assign", **form)).code == 303
    last_instant = datetime(2100, 3, 14, 5, 30, 59, 999_000, tzinfo=UTC)
    assert assignments_of(group.room)[0].settings.due_at == last_instant
    await teacher.do(f"{group.url}/settings", "save", name="3B", zone="America/New_York")
    refused = await teacher.do(path, "assign", **form)
    assert refused.code == 400 and "clocks skip" in refused.text
    assert 'value="Ñ "1""' in unescape(refused.text) and 'name="skill-mazo" checked' in refused.text


@synchronous
async def test_hands_that_no_page_judged_are_judged_once_the_teacher_looks(server, group):
    hands, (ana, beto, _) = group.assign(DEAL), group.students
    do_deal(group, ana, hands, SOUND)
    do_deal(group, beto, hands, REFUSED)
    forget_reviews(group, hands)
    teacher, live = await teacher_of(server, group), f"{group.url}/work/{hands.id}"
    assert "2 hands are still being judged" in (await teacher.fetch(f"{live}?lang=en")).text
    wait_until(lambda: not read_class_play(read_gradebook(group.room)).unjudged)
    error = "Refusing a truco that was worth playing"
    for path in (live, f"{group.url}/marks", f"{live}/students/{beto.id}"):
        page = (await teacher.fetch(path)).text
        assert error in page and "Accuracy" in page and "being judged" not in page
    assert error not in (await teacher.fetch(f"{live}/students/{ana.id}")).text
    projected = (await teacher.fetch(f"{live}/errors/truco_refused")).text
    assert "Blunder: No quiero" in projected and "Beto" not in projected
    assert (await teacher.fetch(f"{live}/errors/flor")).code == 404

    student = await student_of(server, group, 1)
    assert "Blunder" not in (await student.fetch(f"/work/{hands.id}?lang=en")).text
    await teacher.do(live, "close")
    page = (await student.fetch(f"/work/{hands.id}")).text
    assert "Blunder" in page and BeautifulSoup(page, "html.parser").select(".tt-felt .tt-card")


@synchronous
async def test_a_quiz_can_be_composed_of_puzzles_by_theme(server, group):
    themes = [kind for kind in KINDS.values() if isinstance(kind, Puzzle)]
    teacher, compose = await teacher_of(server, group), f"{group.url}/compose"
    form = (await teacher.fetch(compose)).text
    assert themes and all(f'name="skill-{kind.skill}"' in form for kind in themes)
    fields = {f"skill-{themes[0].skill}": "on", "count": "2", "title": "Puzzles", "request": "a"}
    assert (await teacher.do(compose, "assign", **fields)).code == 303
    (quiz,) = assignments_of(group.room)
    assert [slot.kind for slot in quiz.content.slots] == [themes[0].id] * 2


@synchronous
async def test_the_teacher_sees_a_copied_hand_for_what_it_is(server, group):
    deal = DEAL.deals[0]._replace(par=None)
    hands, ana = group.assign(replace(DEAL, deals=(deal,)), hints=True), group.students[0]
    do_deal(group, ana, hands, "hint:3 1e 4c hint:3 truco quiero hint:3 1b 5o")
    teacher, live = await teacher_of(server, group), f"{group.url}/work/{hands.id}"
    for path in (live, f"{live}/students/{ana.id}", f"{group.url}/marks"):
        page = (await teacher.fetch(f"{path}?lang=en")).text
        assert "3 hints" in page and "No errors" not in page


@synchronous
async def test_a_void_question_leaves_the_paper_its_key_and_moodle_and_the_rest_stay(server, group):
    teacher, live = await teacher_of(server, group), f"{group.url}/work/{group.assign().id}"

    async def printed():
        sheet = BeautifulSoup((await teacher.fetch(f"{live}/worksheet")).text, "html.parser")
        moodle = fromstring((await teacher.fetch(f"{live}/quiz.xml")).body).iter("question")
        parts = [[*map(str, sheet.select(f".tt-sheet-{at} > li"))] for at in ("questions", "key")]
        return [*parts, [tostring(question).strip() for question in moodle][1:]]

    before = await printed()
    assert [*map(len, before)] == [4] * 3
    await teacher.do(live, "void:1")
    assert await printed() == [[part[0], *part[2:]] for part in before]
    for item in (0, 2, 3):
        await teacher.do(live, f"void:{item}")
    assert "/worksheet" not in (await teacher.fetch(live)).text


@synchronous
async def test_a_common_mistake_is_listed_with_its_question_and_cards(server, group):
    quiz, teacher = group.assign(), await teacher_of(server, group)
    (done,) = group.sit(group.students[0], quiz, "-").answers
    live = await teacher.fetch(f"{group.url}/work/{quiz.id}?lang=en")
    listed = BeautifulSoup(live.text, "html.parser").select_one("#mistakes")
    prompt = KINDS[done.question.kind].prompt(done.question)
    assert all(say(part, "en") in listed.text for part in (prompt.text, done.grade.mistake.text))
    drawn = {node["data-key"] for node in listed.select("[data-key]")}
    assert drawn >= {face for cards in done.question.hands for face in cards}


@synchronous
async def test_a_long_list_of_work_shows_the_latest_and_leads_to_the_rest(server, group):
    ids = [group.assign().id for _ in range(LATEST + 1)]
    teacher = await teacher_of(server, group)
    for path in (group.url, f"{group.url}/marks"):
        page = (await teacher.fetch(path)).text
        assert [key for key in ids if key in page] == ids[1:] and f"{path}?all=1" in page
        everything = (await teacher.fetch(f"{path}?all=1")).text
        assert all(key in everything for key in ids)
    header = (await teacher.fetch(f"{group.url}/marks/marks.csv?lang=en")).text.splitlines()[0]
    assert header.count("Quiz") == len(ids)
