"""What a quiero must win to be worth it: in points, and with the match at stake."""

from tutor.coach.break_even import match_chances, to_accept, to_accept_falta
from tutor.coach.equity import match_chance
from tutor.coach.price import price_of_waiting
from tutor.engine.calls import Call
from tutor.engine.hand import Hand
from tutor.engine.rules import Score
from tutor.engine.view import View
from tutor.questions.model.dealing import any_hand
from tutor.text.bets import call_name
from tutor.text.chances import exactly, in_ten
from tutor.text.messages import Message, joined, signed, tr
from tutor.ui import felt, plots
from tutor.ui.context import Context
from tutor.ui.house_rules import RulePanel
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import switch

_SCRIPTS = {
    Call.ENVIDO: "envido",
    Call.REAL_ENVIDO: "real_envido",
    Call.TRUCO: "truco",
    Call.RETRUCO: "truco retruco",
    Call.VALE_CUATRO: "truco retruco vale_cuatro",
}
_HANDS = 10
_DECIDED = 0.002  # when a falta moves the chance of the match by less, the tables cannot price it


class CallPrice(Panel):
    _call, _wins = Call.ENVIDO, 3

    def on_call(self, call: str) -> Message:
        self._call = Call(call)
        return self._verdict()

    def on_wins(self, value: str) -> Message:
        self._wins = plots.slid(value, _HANDS, self._wins)
        return self._verdict()

    def _view(self) -> View:
        hand = any_hand(_SCRIPTS[self._call])
        return hand.view(hand.to_act or 0)

    def _totals(self) -> tuple[int, int]:
        """Of always accepting, and of always refusing."""
        price = price_of_waiting(self._view())
        return self._wins * price.win - (_HANDS - self._wins) * price.lose, -_HANDS * price.refuse

    def _verdict(self) -> Message:
        accept, refuse = self._totals()
        if accept < refuse:
            verdict = tr("No quiero loses less.")
        else:
            verdict = tr("Quiero loses less.") if accept < 0 else tr("Quiero is better.")
        needed = exactly(to_accept(price_of_waiting(self._view())))
        return joined(verdict, tr("The two come out even if you win {times}.", times=needed))

    def draw(self) -> Node:
        price, wins, (accept, refuse) = price_of_waiting(self._view()), self._wins, self._totals()
        sums = {
            Call.QUIERO: (accept, f"{wins} × {price.win} − {_HANDS - wins} × {price.lose}"),
            Call.NO_QUIERO: (refuse, f"−{_HANDS} × {price.refuse}"),
        }
        totals = [
            el(
                f".stat.{'better' * (total == max(accept, refuse))}",
                el("span", "✓ " * (total == max(accept, refuse)), call_name(answer)),
                el("b", signed(total)),
                el("small", working),
            )
            for answer, (total, working) in sums.items()
        ]
        calls = [(call, call_name(call)) for call in _SCRIPTS]
        label = tr("Suppose that you would win")
        choices = el(
            ".stack",
            switch(tr("The call"), "call", calls, self._call, "by-three"),
            el(
                ".tens",
                plots.ten(label, wins / _HANDS),
                plots.slider("wins", label, wins, _HANDS, in_ten(wins / _HANDS)),
            ),
        )
        outcome = el(
            ".stack",
            el("p.label", tr("Your points after {n} such calls", n=_HANDS)),
            el(".sums", totals),
            el("p.coach", self._verdict()),
        )
        return el(".box", el(".game", choices, outcome))


class AheadBehind(RulePanel):
    """The learner is pie, and the rival calls the falta."""

    def __init__(self, context: Context) -> None:
        self._score: Score = (context.rules.target // 3, 2 * context.rules.target // 3)
        super().__init__(context)

    def follow_rules(self) -> None:
        top = self.context.rules.target - 1
        self._score = min(self._score[0], top), min(self._score[1], top)

    def on_mine(self, value: str) -> Message:
        mine, theirs = self._score
        self._score = plots.slid(value, self.context.rules.target - 1, mine), theirs
        return self._advice()

    def on_theirs(self, value: str) -> Message:
        mine, theirs = self._score
        self._score = mine, plots.slid(value, self.context.rules.target - 1, theirs)
        return self._advice()

    def _view(self) -> View:
        deal, (mine, theirs) = any_hand("").dealt, self._score
        hand = Hand.from_cards(deal, self.context.rules, (theirs, mine))
        return hand.play(Call.FALTA_ENVIDO).view(1)

    def _needed(self) -> float | None:
        won, lost, _ = match_chances(self._view())
        return max(to_accept_falta(self._view()), 0) if won - lost > _DECIDED else None

    def _advice(self) -> Message:
        needed, price = self._needed(), price_of_waiting(self._view())
        if price.lose <= price.refuse:
            return tr("Refusing a falta costs as much as losing it, so accept with anything.")
        if needed is None:
            return tr("The match is all but over, whatever you answer.")
        if needed < 1 / 3:
            return tr("You have more to win than to lose, so even an underdog should accept.")
        if needed > 0.55:
            return tr("You have more to lose than to win, so accept only as a clear favourite.")
        return tr("There is about as much to win as to lose: you need a fair chance.")

    def draw(self) -> Node:
        rules, (mine, theirs), needed = self.context.rules, self._score, self._needed()
        sliders = [
            el("label.slider", el("span", label), plots.slider(act, label, n, rules.target - 1, n))
            for act, label, n in (
                ("mine", tr("Your score"), mine),
                ("theirs", tr("Rival's score"), theirs),
            )
        ]
        worth = tr("To accept a falta, your count must win")
        figures = el(
            ".tens",
            plots.ten(tr("As pie, you win the match"), 1 - match_chance(rules, (theirs, mine))),
            None if needed is None else plots.ten(worth, needed),
        )
        scores = el(".stack", el(".felt", felt.scoreboard(rules, self._score)), sliders)
        side = el(
            ".stack",
            figures,
            el("p.coach", self._advice()),
            el("p.fine", tr("Between two players as good as the coach, without flor.")),
            self.house_rule("falta", "target"),
        )
        return el(".box", el(".game", scores, side))


EXPLORERS = {"call_price": CallPrice, "ahead_behind": AheadBehind}
