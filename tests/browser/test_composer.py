"""A teacher writes her own questions in the composer, and nothing that she types is lost."""

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import check_page, press
from tests.support.classroom import PASSWORD, Class
from tutor.classroom.assignments.service.assignments import assignments_of
from tutor.course.model.lessons import SKILLS

TEXT = "Is it $\\frac{3}{40}$?\n<b>Think</b> first."


def click(page, name):
    press(page.get_by_role("button", name=name))


@pytest.mark.slow
def test_a_draft_outlasts_mistakes_back_a_reload_and_another_language(visit, server):
    group = Class(server.school())
    page = visit(f"{server.url}{group.url}/compose", outages=True)
    page.get_by_label("User name").fill(group.login)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Title").fill("Odds")
    for tick in page.locator("[name^=skill-]").all():
        tick.check()
    page.get_by_label("Number of questions").fill(str(len(SKILLS)))

    click(page, "Write a multiple-choice question")
    question = page.locator("[name=text]")
    expect(question).to_be_focused()
    question.fill(TEXT)
    page.get_by_label("Option 1", exact=True).fill("Yes")
    page.get_by_label("Option 3", exact=True).fill("No")
    expect(page.locator("#preview mfrac")).to_be_visible()
    click(page, "Add this question")
    expect(page.get_by_role("alert")).to_contain_text("Mark which")
    page.get_by_label("Option 3 is the right one").check()
    page.locator("[name=why]").fill("Typed, and never sent")
    page.reload()
    expect(page.locator("[name=why]")).to_have_value("Typed, and never sent")
    expect(question).to_have_value(TEXT)
    page.get_by_text("Show cards with it").click()
    press(page.locator(".tt-pack [data-key='7o']"))
    expect(page.locator("#preview .tt-card")).to_have_count(1)
    check_page(page)
    click(page, "Add it and write another")

    click(page, "Numeric answer")
    question.fill("How likely is a flor?")
    page.go_back()
    expect(page.locator(".tt-sheets .tt-notice")).to_contain_text("“Right answer” cannot be left")
    page.get_by_role("link", name="Español").click()
    click(page, "Editar: Tu pregunta 2")
    page.locator("[name=answer]").fill("1,500")
    expect(page.locator("#preview .tt-done")).to_contain_text("1,5 ")
    click(page, "Guardar")
    page.get_by_role("link", name="3B", exact=True).click()
    page.get_by_role("link", name="English").click()
    page.get_by_role("link", name="Compose a quiz").click()
    click(page, "Remove: Your question 1")
    click(page, "Put it back")
    click(page, "Move up: Your question 2")
    check_page(page)
    page.get_by_role("button", name="Assign it").click()
    expect(page.locator(".tt-seat")).to_have_count(3)

    (quiz,) = assignments_of(group.room)
    *ours, number, choice = (slot.own for slot in quiz.content.slots)
    assert (quiz.settings.title, len(ours), number.wording.answer) == ("Odds", len(SKILLS), "3/2")
    assert (choice.wording.text, choice.wording.answer, choice.hands) == (TEXT, "No", (("7o",),))
    page.goto(f"{server.url}{group.url}/compose")
    expect(page.get_by_label("Title")).to_have_value("Quiz")

    # The next person at this computer finds no draft.
    page.get_by_label("Title").fill("Secret")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("User name")).to_be_visible()
    page.wait_for_function("sessionStorage.length === 0")
