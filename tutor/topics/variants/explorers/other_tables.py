"""Other tables' customs, and two Trucos that are not ours."""

from typing import NamedTuple

from tutor.course.widgets.explorer import Explorer, one_of
from tutor.engine.cards import DECK, LEVELS, NUMBERS, AnyCards, Card, parse_cards
from tutor.engine.stakes import LONE_FLOR, chain_accepted
from tutor.text.messages import Message, joined, tr
from tutor.topics.variants import questions
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, card_row, picture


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


class Customs(Explorer[int | None]):
    """The smaller differences that one meets at real tables, each beside what we do."""

    _open: int | None = 0

    @property
    def value(self) -> int | None:
        return self._open

    def set_value(self, given: object) -> None:
        self._open = one_of(given, [None, *range(len(CUSTOMS))], "the open custom")

    def open(self, index: int) -> Message | None:
        self._open, custom = None if self._open == index else index, CUSTOMS[index]
        words = joined(custom.theirs, tr("In this course:"), custom.ours)
        return None if self._open is None else words

    def draw(self) -> Node:
        items = []
        for index, custom in enumerate(CUSTOMS):
            shown = index == self._open
            ours = el("p", el("b", tr("In this course:")), " ", custom.ours)
            fold = button(custom.seen, self.open, index, style="fold", aria_expanded=shown)
            items.append(el("li", fold, shown and el(".hint", el("p", custom.theirs), ours)))
        return el(".box", el("ul.customs", items))


class _Turning(Explorer[Card]):
    game: Message
    _turned: Card

    @property
    def value(self) -> Card:
        return self._turned

    def set_value(self, given: AnyCards) -> None:
        (self._turned,) = parse_cards(given, 1)

    def meaning(self) -> Message:
        raise NotImplementedError

    def turn(self) -> Message:
        others = [face for face in DECK if face.number != self._turned.number]
        self._turned = self.context.dice.choice(others)
        return self.meaning()

    def number(self, number: int) -> Message:
        self._turned = Card(f"{number}{self._turned.suit}")
        return self.meaning()

    def framed(self, shown: list[Node], ranks: list[tuple[int, object]]) -> Node:
        pick = tr("Or choose what is turned")
        return el(
            ".box.stack.foreign",
            el("p.eyebrow", tr("Not our game: {game}", game=self.game)),
            el(".felt.scene", shown),
            el("p.coach.steady", self.meaning()),
            button(tr("Turn another card"), self.turn, style="primary"),
            el("", el("p.label", pick), switch(pick, self.number, ranks, self._turned.number)),
        )


def _captioned(caption: Message, shown: Node) -> Node:
    return el(".centre", el("p.caption", caption), shown)


class Paulista(_Turning):
    game, _turned = tr("Truco Paulista"), Card("5o")

    def meaning(self) -> Message:
        return questions.explain_vira(self._turned)

    def draw(self) -> Node:
        vira, top = self._turned, questions.manilhas(self._turned)
        rest = joined(
            *(questions.french_rank(n) for n in questions.PAULISTA_RANKS if n != top[0].number),
            by=" ",
        )
        shown = [
            _captioned(tr("The vira"), picture(questions.french_picture((vira,)))),
            _captioned(tr("The manilhas, strongest first"), picture(questions.french_picture(top))),
            _captioned(tr("Then, of any suit"), el("p.ranks", rest)),
        ]
        return self.framed(
            shown, [(n, questions.french_rank(n)) for n in reversed(questions.PAULISTA_RANKS)]
        )


class Uruguayan(_Turning):
    game, _turned = tr("Uruguayan Truco"), Card("6c")

    def meaning(self) -> Message:
        return questions.explain_muestra(self._turned)

    def draw(self) -> Node:
        muestra, top = self._turned, questions.piezas(self._turned)
        counted = [
            el(".captioned", card(face), el("small", count))
            for face, count in zip(top, questions.PIEZA_COUNTS.values(), strict=True)
        ]
        below = tuple(step[0] for step in LEVELS if len(step) == 1 and muestra not in step)
        shown = [
            _captioned(tr("The muestra"), card_row((muestra,))),
            _captioned(tr("The piezas, with what each counts for envido"), el(".cards", counted)),
            _captioned(tr("Then our ladder, from the top"), el(".given", card_row(below))),
        ]
        return self.framed(shown, [(n, n) for n in NUMBERS])


EXPLORERS = {"customs": Customs, "paulista": Paulista, "uruguayan": Uruguayan}
