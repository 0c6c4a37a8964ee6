"""The smaller differences that one meets at real tables, each beside what we do."""

from typing import NamedTuple

from tutor.engine.stakes import LONE_FLOR, chain_accepted
from tutor.text.messages import Message, joined, tr
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button


class Custom(NamedTuple):
    seen: Message
    theirs: Message
    ours: Message


CUSTOMS = (
    Custom(
        tr("Someone calls truco, or folds, out of turn"),
        tr("Some tables allow both at any moment."),
        tr("You wait for your turn."),
    ),
    Custom(
        tr("You are told that the envido is not yours to call"),
        tr("In teams, some tables leave it to the pie of each side."),
        tr("Anyone may open it, on their turn and before their first card."),
    ),
    Custom(
        tr("A real envido is answered with another"),
        tr("Some tables let real envido be repeated."),
        tr("It is said once, and only falta envido goes above it."),
    ),
    Custom(
        tr("Two flors score more than you expected"),
        tr(
            "Some tables pay {one} for each flor, or {both} for flor against flor.",
            one=LONE_FLOR,
            both=2 * LONE_FLOR,
        ),
        tr(
            "A side's flors score {one} in all, and flor against flor {both} unless raised.",
            one=LONE_FLOR,
            both=chain_accepted((), flor=True),
        ),
    ),
    Custom(
        tr("One player folds, and their partner plays on"),
        tr("Some tables fold players one at a time."),
        tr("Whoever folds does so for the whole side."),
    ),
    Custom(
        tr("You say “retruco”, and are told to say “quiero” first"),
        tr("Some tables require the word before any raise: “quiero retruco”."),
        tr("A raise accepts the step below by itself. At a new table, say both."),
    ),
    Custom(
        tr("You win a short match online, and another begins"),
        tr("Online rooms often play a series of games to 15."),
        tr("One match, to the target that you chose."),
    ),
)


class Customs(Panel):
    def __init__(self, context: Context) -> None:
        self._open: int | None = 0
        super().__init__(context)

    def on_open(self, value: str) -> Message | None:
        self._open = None if self._open == int(value) else int(value)
        if self._open is None:
            return None
        custom = CUSTOMS[self._open]
        return joined(custom.theirs, tr("In this course:"), custom.ours)

    def draw(self) -> Node:
        items = []
        for index, custom in enumerate(CUSTOMS):
            shown = index == self._open
            ours = el("p", el("b", tr("In this course:")), " ", custom.ours)
            items.append(
                el(
                    "li",
                    button(custom.seen, "open", str(index), "fold", aria_expanded=shown),
                    shown and el(".hint", el("p", custom.theirs), ours),
                )
            )
        return el(".box", el("ul.customs", items))


EXPLORERS = {"customs": Customs}
