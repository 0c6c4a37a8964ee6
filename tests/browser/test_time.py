"""An exam as its teacher changes it, and a teacher's forms when her sign-in ends under them."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.test_shared_device import sign_in
from tests.support.app.browsing import DESKTOP, awake, press
from tests.support.app.serving import Server
from tests.support.classroom import Class
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.service import assignments as teacher
from tutor.classroom.assignments.service.extensions import extend
from tutor.classroom.classes.service import slip_code
from tutor.engine import Rules
from tutor.questions.model.quiz import slots_for
from tutor.store.models import SignInRow

TAPS = AssignmentContent(Rules(), tuple(slots_for(["which_wins"], 4)))
# Timed by the page, since a busy machine would stretch a pause between two of the test's commands.
TAP_AGAIN = """() => new MutationObserver((_, watching) => {
    if (!document.querySelector(".tt-saved")) return;
    watching.disconnect();
    setTimeout(() => {
        document.querySelector("[data-act=answer]").click();
        window.tappedAgain = true;
    }, 450);
}).observe(document.body, { subtree: true, childList: true })"""


def test_an_open_exam_follows_changes_made_elsewhere_and_shuts_guests_out(visit, tmp_path):
    """The changes are written beside the server, as another replica would write them."""
    with Server.app(tmp_path) as app:
        group = Class(app.school())
        exam, ana = group.assign(TAPS, exam=True), group.students[0]
        guest = visit(f"{app.url}/glossary", outages=True)
        page = visit(f"{app.url}/join#{slip_code(group.room, ana)}", outages=True)
        page.get_by_role("button", name="Join").click()
        page.locator(".tt-task").click()
        page.get_by_role("button", name="Start").click()
        awake(page)
        guest.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(guest.get_by_role("heading")).to_have_text("Closed for an exam")

        # A second tap, on the very question that the first one brought up, answers nothing.
        page.evaluate(TAP_AGAIN)
        page.locator("[data-act=answer]").first.tap()
        page.wait_for_function("window.tappedAgain")

        clock = page.get_by_role("timer")
        teacher.revise(group.room, exam, TAPS, replace(exam.settings, minutes=1))
        expect(clock).to_contain_text("0:5")
        extend(group.room, exam, ana, None, minutes=90)
        expect(clock).to_contain_text("1:30:")
        teacher.set_void(group.room, exam, 1, True)
        expect(page.locator(".tt-quiz")).to_contain_text("voided")
        assert len(group.work(ana, exam).under_way.results) == 1

        teacher.close_now(group.room, exam)
        expect(page.locator(".tt-grade")).to_be_visible()
        guest.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(guest.get_by_role("heading")).to_have_text("Glossary")
        for each in (page, guest):
            each.goto("about:blank")
    assert "Traceback" not in app.log


def test_a_form_sent_after_the_sign_in_has_ended_keeps_what_was_typed(visit, server):
    group = Class(server.school())
    draft = visit(f"{server.url}/teacher", DESKTOP, outages=True)
    sign_in(draft, group)
    settings, door = draft.context.new_page(), draft.context.new_page()
    settings.goto(f"{server.url}{group.url}/settings")
    settings.get_by_label("Name of the class").fill("Tercero B")
    draft.goto(f"{server.url}{group.url}/compose")
    draft.get_by_label("Title").fill("Friday")
    draft.get_by_label("Counting envido").check()

    for page, name, others in ((draft, "Assign it", []), (settings, "Save", [draft, door])):
        for other in others:  # a live page would find out first, and the form would be covered
            other.goto("about:blank")
        with group.school.database.writing() as connection:
            connection.remove(SignInRow, SignInRow.teacher_id == group.teacher.id)
        button = page.get_by_role("button", name=name, exact=True)
        press(button)
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()
        page.context.clear_cookies()
        door.goto(f"{server.url}/teacher")
        sign_in(door, group)
        with page.expect_navigation():
            button.click()
    expect(settings.get_by_role("heading", level=1)).to_have_text("Tercero B")
    assert [one.settings.title for one in teacher.assignments_of(group.room)] == ["Friday"]
