"""The crib: the learner's rules on one page, to print or to keep beside the cards."""

from tutor.course.pages import crib_parts
from tutor.engine.calls import Call
from tutor.engine.rules import Rules
from tutor.text.house_rules import crib_lines
from tutor.text.messages import capital, joined, tr
from tutor.ui.assets import stylesheet
from tutor.ui.exam_lock import door_watch, locked_out
from tutor.ui.html import Node, el
from tutor.ui.page import Page, Response, Routes
from tutor.ui.page_frame import NAME, with_forms

CRIB_TITLE = tr("The crib")
_CHANGE_RULES = "/lessons/variants#questionnaire/variants"


def crib(rules: Rules) -> Node:
    table = joined(*crib_lines(rules, "heading"), by=" · ")
    tools = el(
        "p.crib-tools",
        el("button.button.primary", tr("Print"), type="button", data_print=True),
        el("a.button", tr("Change the house rules"), href=_CHANGE_RULES),
    )
    head = el(
        "header",
        el("h1", CRIB_TITLE, el("small", NAME)),
        el("p", table),
        tools,
    )
    flor = [crib_parts.flor(rules)] if rules.flor else []
    columns = (
        [crib_parts.pardas(rules), crib_parts.counting(rules)],
        [crib_parts.envido(rules), crib_parts.falta(rules)],
        [*flor, crib_parts.truco(rules), crib_parts.mazo(rules)],
    )
    places = {
        "pardas": tr("Parda"),
        "envido": capital(Call.ENVIDO),
        "truco": capital(Call.TRUCO),
        "signs": tr("Señas"),
    }
    jumps = [el("a", name, href=f"#{place}") for place, name in places.items()]
    return el(
        "main.crib",
        stylesheet("crib.css"),
        head,
        el("nav.tabs", jumps, aria_label=CRIB_TITLE),
        crib_parts.ladder(),
        el(".crib-columns", [el("", column) for column in columns]),
        crib_parts.signs(),
    )


class Crib(Page):
    title = CRIB_TITLE

    def guard(self) -> Response | None:
        return locked_out(self, CRIB_TITLE)

    def draw(self) -> Node:
        return el("", with_forms(crib(self.learner.house_rules())), door_watch())


ROUTES: Routes = {r"/crib/?": Crib}
