"""After one visit, the site needs its server for nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.app.browsing import check_page, press
from tests.support.app.on_device import (
    ANSWERED,
    HAND_OVER,
    answer,
    finish_hand,
    follow,
    hinted_move,
    live,
    saved_for_offline,
    stored_events,
)
from tests.support.app.steps import QUIZ, go_to_activity
from tests.support.studying import right
from tutor.course.model.lessons import LESSONS
from tutor.engine import Rules
from tutor.questions.model.quiz import draw_questions
from tutor.site.device.pages import PATHS
from tutor.text.messages import say

pytestmark = pytest.mark.slow


def pass_quiz(page):
    """All but the first are answered as this Python, from the same seed, says is right."""
    go_to_activity(page, "quiz/")
    quiz = page.locator(QUIZ)
    answer(quiz)
    (_, setup), *_ = stored_events(page, "quiz/")
    questions = draw_questions(setup["kinds"], setup["seed"], Rules(), setup["length"])
    for question in questions[1:]:
        press(quiz.locator("[data-act=next]"))
        answer(quiz, right(question))
        expect(quiz.locator(".tt-feedback.tt-right")).to_be_visible()
    press(quiz.locator("[data-act=next]"))


def play_guided_hands(page, slug):
    guided = go_to_activity(page, "guided/")
    for guide in LESSONS[slug].guides:
        for action, note in guide.line:
            if note:
                press(guided.locator(f"[data-value='{action}']"))
        press(guided.locator("[data-act=next]"))


def test_a_lesson_and_a_hand_and_then_everything_else_with_the_server_gone(site, visit):
    page = live(visit(f"{site.url}/lessons/parda/?lang=en"))
    pass_quiz(page)
    play_guided_hands(page, "parda")
    page.locator(".tt-step-bar summary").click()
    page.locator("[href='?step=finish']").click()
    expect(page.locator(".tt-wrap-up.tt-complete")).to_be_visible()
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator("[data-act=hint]")).to_be_visible()
    finish_hand(page)
    saved_for_offline(page)
    score = page.locator(".tt-tally b").all_inner_texts()
    assert sum(map(int, score)) > 0

    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator(".tt-tally b")).to_have_text(score)
    press(page.locator(HAND_OVER))
    if not page.locator(HAND_OVER).count():  # the rival may fold at once
        hinted_move(page)

    page.goto(f"{site.url}/lessons/envido?lang=pt&step=quiz")
    expect(page).to_have_title(f"{say(LESSONS['envido'].title, 'pt')} · Truco Tutor")
    answer(live(page).locator(QUIZ))
    page.reload()
    expect(page.locator(f"{QUIZ} {ANSWERED}")).to_have_count(1)
    follow(page, f"{site.url}/lessons/parda/?lang=es&step=finish")
    expect(page.locator(".tt-wrap-up.tt-complete")).to_be_visible()

    for path in PATHS:
        follow(page, site.url + path)
        if page.locator("#tt-state").count():
            live(page)
        assert page.locator("main.tt-message, .tt-cell > .tt-notice").count() == 0, path
    follow(page, f"{site.url}/")
    expect(page.locator("[data-device]")).to_contain_text("✓")
    check_page(page)
    assert all(served.path.startswith(f"{site.subpath}/") for served in site.requests)
