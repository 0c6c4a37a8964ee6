"""Things to try at a table of four or six."""

from random import Random
from typing import ClassVar

from tutor.art.face import face_picture
from tutor.course.widgets.explorer import Explorer, RuleExplorer, one_of
from tutor.course.widgets.worked_example import Example
from tutor.engine.cards import AnyCards, Card, CardRow, Suit, parse_cards
from tutor.engine.hand import Hand
from tutor.engine.match import DUELS, Match
from tutor.engine.signs import Sign
from tutor.engine.stakes import DUEL_FALTA
from tutor.engine.view import View
from tutor.text.messages import Message, capital, joined, points, tr
from tutor.text.seats import about, duel_of, explain_pica_pica, seat_label, who_is_mano
from tutor.text.signs import explain_sign, gesture, meaning
from tutor.text.tricks import explain_team_trick
from tutor.topics.pairs.questions.turns import team_deal
from tutor.ui.controls import button, switch
from tutor.ui.html import Node, el
from tutor.ui.pieces import beside, card, picture
from tutor.ui.team_felt import ring

_PAIRS = 4


def _beside(drawn: object, *side: object) -> Node:
    return beside(el(".felt.scene", drawn), *side, style="side")


class Seating(Explorer[int]):
    """Mano moves on, and each side's pie with it."""

    _hand, _seat = Hand.from_cards(team_deal(Random(0), _PAIRS)), 0

    @property
    def value(self) -> int:
        return self._seat

    def set_value(self, given: object) -> None:
        self._seat = one_of(given, range(_PAIRS), "your seat")

    def _words(self) -> Message:
        view = self._hand.view(self._seat)
        pie = view.table.tricks.pie(view.side)
        own, other = tr("You are your side's pie."), tr("{who} is your side's pie.")
        return joined(who_is_mano(view), about(view, pie, own, other))

    def next(self) -> Message:
        self._seat = (self._seat - 1) % _PAIRS
        return self._words()

    def draw(self) -> Node:
        words, onward = el("p.coach.steady", self._words()), tr("Next hand")
        table = ring(self._hand.view(self._seat), slots=0)
        return _beside(table, words, button(onward, self.next, style="primary"))


class TeamTrickLab(Explorer[CardRow]):
    """Each player has a suit to themselves, so that any of them can tie."""

    _NEXT: ClassVar = {5: 12, 12: 3}  # and any other number becomes a 5
    _cards = CardRow("12e 5b 12o 5c")

    @property
    def value(self) -> CardRow:
        return self._cards

    def set_value(self, given: AnyCards) -> None:
        self._cards = parse_cards(given, _PAIRS)

    def _view(self) -> View:
        cards = self._cards
        return Hand.from_cards(team_deal(Random(0), _PAIRS, [cards])).play_all(cards).view(0)

    def _words(self, view: View) -> Message:
        tricks = view.table.tricks
        leads = about(view, tricks.due, tr("You lead next."), tr("{who} leads next."))
        return joined(explain_team_trick(view, tricks.done[0]), leads)

    def change(self, seat: int) -> Message:
        cards, old = [*self._cards], self._cards[seat]
        number = self._NEXT.get(old.number, 5)
        alike = (Card(f"{number}{suit}") for suit in (old.suit, *Suit))  # a notebook may mix suits
        cards[seat] = next(face for face in alike if face not in cards)
        self._cards = CardRow(cards)
        return self._words(self._view())

    def draw(self) -> Node:
        view = self._view()
        players = [
            button(seat_label(view, seat), self.change, seat, detail=face)
            for seat, face in enumerate(self._cards)
        ]
        change = el("", el("p.label", tr("Change a player's card")), el(".answers", players))
        return _beside(ring(view, slots=1), change, el("p.coach.steady", self._words(view)))


class SignLab(Explorer[Sign]):
    """Each seña, beside the face at rest and the cards that it stands for."""

    _sign = Sign.ESPADA

    @property
    def value(self) -> Sign:
        return self._sign

    def set_value(self, given: object) -> None:
        self._sign = one_of(given, Sign, "the seña")

    def sign(self, sign: Sign) -> Message:
        self._sign = sign
        return explain_sign(self._sign)

    def _choice(self, sign: Sign) -> Node:
        drawn = picture(face_picture(sign, 64))
        return button(drawn, self.sign, sign, detail=meaning(sign), aria_pressed=sign is self._sign)

    def still(self) -> Node:
        """Every seña at once."""
        faces = [
            el(".captioned", picture(face_picture(sign, 96)), el("small", meaning(sign)))
            for sign in Sign
        ]
        return el(".felt.pictures", faces)

    def draw(self) -> Node:
        sign = self._sign
        cards = [card(face) for face in sign.cards] if sign is not Sign.NOTHING else None
        faces = [
            el("", picture(face_picture(each, 128)), el("p.caption", label), data_key=str(each))
            for each, label in ((None, tr("At rest")), (sign, capital(gesture(sign))))
        ]
        meant = el(".meant", el("b", capital(meaning(sign))), cards and el(".cards", cards))
        choices = el(".gallery", [*map(self._choice, Sign)], role="group", aria_label=tr("Señas"))
        return _beside([el(".pictures.twins", faces), meant], choices)


class PicaPicaLab(RuleExplorer[int]):
    """One deal of six, played in teams or as duels."""

    _deal = team_deal(Random(0), 2 * DUELS)
    _stage = 0  # a hand in teams, and then each duel

    @property
    def value(self) -> int:
        return self._stage

    def set_value(self, given: object) -> None:
        self._stage = one_of(given, range(DUELS + 1), "the duel")

    def _match(self) -> Match:
        if not self._stage:
            return Match((Hand.from_cards(self._deal),))
        match = Match.from_duels(self._deal)
        for _ in range(self._stage - 1):
            match = match.play("mazo").next_duel()
        return match

    def _words(self) -> Message:
        match = self._match()
        view, duel = match.view(0), duel_of(match, 0)
        if duel is None:
            return tr("In teams, all six play each trick, and a side still has one pie.")
        own = tr("You play the rival opposite, on your own.")
        other = tr("{who} plays the rival who faces them, while you watch.")
        pays = tr("The points go to the side, and a falta is worth {falta}.")
        return joined(
            about(view, view.seat, own, other, duel), pays.given(falta=points(DUEL_FALTA))
        )

    def stage(self, stage: int) -> Message:
        self._stage = stage
        return self._words()

    def draw(self) -> Node:
        match = self._match()
        stages = [(0, tr("Teams")), *((n, tr("Duel {n}", n=n)) for n in range(1, DUELS + 1))]
        return _beside(
            ring(match.view(0), slots=0, duel=duel_of(match, 0)),
            switch(tr("How the deal is played"), self.stage, stages, self._stage),
            el("p.coach.steady", self._words()),
            el("p", explain_pica_pica(self.context.rules)),
            self.rule_settings("target"),
        )


EXPLORERS = {
    "seating": Seating,
    "team_trick": TeamTrickLab,
    "team_example": Example.written,
    "signs": SignLab,
    "pica_pica": PicaPicaLab,
}
