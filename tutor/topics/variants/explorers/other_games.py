"""Turning a card, to see what it promotes in two games that are not ours."""

from tutor.engine.cards import DECK, LEVELS, NUMBERS, Card
from tutor.text.messages import Message, joined, tr
from tutor.topics.variants.questions.other_games import (
    PAULISTA_RANKS,
    PIEZA_COUNTS,
    explain_muestra,
    explain_vira,
    french_picture,
    french_rank,
    manilhas,
    piezas,
)
from tutor.ui.component import Component
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import card, card_row, picture


class _Turning(Component):
    game: Message
    _turned: Card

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
        return explain_vira(self._turned)

    def draw(self) -> Node:
        vira, top = self._turned, manilhas(self._turned)
        rest = joined(*(french_rank(n) for n in PAULISTA_RANKS if n != top[0].number), by=" ")
        shown = [
            _captioned(tr("The vira"), picture(french_picture((vira,)))),
            _captioned(tr("The manilhas, strongest first"), picture(french_picture(top))),
            _captioned(tr("Then, of any suit"), el("p.ranks", rest)),
        ]
        return self.framed(shown, [(n, french_rank(n)) for n in reversed(PAULISTA_RANKS)])


class Uruguayan(_Turning):
    game, _turned = tr("Uruguayan Truco"), Card("6c")

    def meaning(self) -> Message:
        return explain_muestra(self._turned)

    def draw(self) -> Node:
        muestra, top = self._turned, piezas(self._turned)
        counted = [
            el(".captioned", card(face), el("small", count))
            for face, count in zip(top, PIEZA_COUNTS.values(), strict=True)
        ]
        below = tuple(step[0] for step in LEVELS if len(step) == 1 and muestra not in step)
        shown = [
            _captioned(tr("The muestra"), card_row((muestra,))),
            _captioned(tr("The piezas, with what each counts for envido"), el(".cards", counted)),
            _captioned(tr("Then our ladder, from the top"), el(".given", card_row(below))),
        ]
        return self.framed(shown, [(n, n) for n in NUMBERS])


EXPLORERS = {"paulista": Paulista, "uruguayan": Uruguayan}
