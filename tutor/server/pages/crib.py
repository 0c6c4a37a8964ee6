"""The crib: the learner's rules on one page, to print or to keep beside the cards."""

from typing import Any

from tutor.engine.calls import Call
from tutor.engine.rules import Rules
from tutor.school.questionnaire import QUESTIONNAIRE
from tutor.server.assets import asset_url
from tutor.server.pages import crib_parts as parts
from tutor.server.pages.frame import NAME, with_forms
from tutor.server.pages.guarded import GuardedPage, door_watch
from tutor.text.bets import rule_value
from tutor.text.messages import capital, joined, tr
from tutor.widgets.html import Node, el

CRIB_TITLE = tr("The crib")


def crib(rules: Rules) -> Node:
    table = joined(parts.match_length(rules), rule_value("flor", rules.flor), by=" · ")
    tools = el(
        "p.crib-tools",
        el("button.button.primary", tr("Print"), type="button", data_print=True),
        el("a.button", tr("Change the house rules"), href=f"/lessons/variants#{QUESTIONNAIRE}"),
    )
    head = el(
        "header",
        el("h1", CRIB_TITLE, el("small", NAME)),
        el("p", table),
        tools,
    )
    flor = [parts.flor()] if rules.flor else []
    columns = (
        [parts.pardas(), parts.counting()],
        [parts.envido(), parts.falta(rules)],
        [*flor, parts.truco(), parts.mazo(rules)],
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
        el("link", rel="stylesheet", href=asset_url("crib.css")),
        head,
        el("nav.tabs", jumps, aria_label=CRIB_TITLE),
        parts.ladder(),
        el(".crib-columns", [el("", column) for column in columns]),
        parts.signs(),
    )


class Crib(GuardedPage):
    async def get(self) -> None:
        if await self.turned_away(CRIB_TITLE):
            return
        rules = await self.insist(self.school.learner(self.learner_id).house_rules)
        self.welcome()
        self.send_page(CRIB_TITLE, el("", with_forms(crib(rules)), door_watch()))


ROUTES: list[tuple[Any, ...]] = [(r"/crib/?", Crib)]
