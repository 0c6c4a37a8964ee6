"""The cells that show the engine are for Jupyter, and cost a learner's page nothing."""

import json

import pytest
from bs4 import BeautifulSoup

from tests.support.app.clients import Visitor
from tests.support.asynchronous import synchronous
from tests.support.course.lessons import cells, learner_cells
from tests.support.languages import in_turn
from tutor.course.model.lessons import LESSONS

PAGES = [
    pytest.param(slug, lang, marks=[] if slug == "envido" else [pytest.mark.slow])
    for slug, lang in in_turn(LESSONS)
]


@pytest.mark.parametrize(("slug", "lang"), PAGES)
@synchronous
async def test_it_has_the_untagged_cells_and_needs_only_our_own_script(server, slug, lang):
    live = await Visitor(server.url).open(f"/lessons/{slug}?lang={lang}")
    await live.leave()
    page = BeautifulSoup(live.html, "html.parser")
    state, name = json.loads(page.select_one("#tt-state").string), LESSONS[slug].notebook
    every, own = cells(lang, name), learner_cells(lang, name)

    widgets = [cell for cell in own if cell.source.startswith("tutor.")]
    assert [every[panel["cell"]] for panel in state["panels"]] == widgets
    assert state["failed"] == {} and "outputs" not in state  # those would bring Voilà's front end
    assert len(page.select(".tt-prose, .tt-cell")) == len(own) < len(every)
    assert "Python" not in page.text and not page.select("code, math")
    assert "formula" not in live.html and "source.css" not in live.html
