"""The calls of envido: their chain, the falta, and when they are open."""

from tutor.engine.bets import chain_refusal, envido_chains
from tutor.engine.calls import ENVIDO_CALLS, Call, Chain
from tutor.engine.rules import Score, falta_value
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.questions.model.dealing import any_hand
from tutor.text.bets import call_name, chain_name, explain_accepted, explain_falta, explain_refused
from tutor.text.messages import Message, capital, joined, points, sentence, tr
from tutor.text.moves import why_refused
from tutor.topics.envido.call_questions import explain_envido_timing
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.house_rules import RulePanel
from tutor.ui.html import Node, el
from tutor.ui.panel import Panel
from tutor.ui.pieces import button, grid


class ChainBuilder(Panel):
    def __init__(self, context: Context) -> None:
        self._chain: Chain = ()
        self._problem: Message | None = None
        super().__init__(context)

    def on_call(self, value: str) -> Message:
        reason = chain_refusal(self._chain, Call(value))
        self._problem = sentence(why_refused(reason)) if reason else None
        if not reason:
            self._chain += (Call(value),)
        return self._problem or self._prices()

    def on_clear(self, _value: str) -> None:
        self._chain, self._problem = (), None

    def _prices(self) -> Message:
        if not self._chain:
            return tr("Open with any of the three calls, then raise it for the other player.")
        return joined(explain_accepted(self._chain), explain_refused(self._chain))

    def draw(self) -> Node:
        chain = self._chain
        calls = [
            button(
                call_name(call),
                "call",
                call,
                "envido",
                aria_disabled=True if chain_refusal(chain, call) else None,
            )
            for call in ENVIDO_CALLS
        ]
        talk = felt.dialogue(any_hand(" ".join(chain)).view(0))
        chains = sorted(envido_chains(), key=lambda c: (chain_accepted(c) or 99, chain_refused(c)))
        rows = [(chain_name(c), chain_accepted(c) or "falta", chain_refused(c)) for c in chains]
        builder = el(
            ".stack",
            el(".calls", calls),
            self._problem and el("p.notice", self._problem),
            talk and el(".felt", talk),
            el("p.coach", self._prices()),
            button(tr("Start again"), "clear", style="quiet", disabled=not chain),
        )
        prices = grid(
            (tr("Calls"), capital(Call.QUIERO), capital(Call.NO_QUIERO)),
            rows,
            chains.index(chain) if chain else -1,
        )
        return el(".box", el(".game", builder, prices))


class FaltaLab(RulePanel):
    def __init__(self, context: Context) -> None:
        target = context.rules.target
        self._score: Score = (target // 3, 2 * target // 3)
        super().__init__(context)

    def follow_rules(self) -> None:
        self._set(*self._score)

    def _set(self, mine: int, theirs: int) -> Message:
        top = self.context.rules.target - 1
        self._score = max(0, min(mine, top)), max(0, min(theirs, top))
        return explain_falta(self.context.rules, self._score, 0)

    def on_mine(self, value: str) -> Message | None:
        return self._set(int(value), self._score[1]) if _is_score(value) else None

    def on_theirs(self, value: str) -> Message | None:
        return self._set(self._score[0], int(value)) if _is_score(value) else None

    def _slider(self, act: str, label: Message, score: int) -> Node:
        top = self.context.rules.target - 1
        field = el("input", type="range", min=0, max=top, value=score, data_act=act)
        return el("label.slider", el("span", label), field)

    def _outcome(self, side: int) -> Node:
        rules, score = self.context.rules, self._score
        lacks = rules.target - score[side]
        value = min(lacks, falta_value(rules, score, side))
        label = tr("If you win it") if side == 0 else tr("If your rival wins it")
        ends = el("small", tr("and the match") if value == lacks else "\u00a0")
        return el(".stat", el("small", label), el("b", points(value)), ends)

    def draw(self) -> Node:
        rules, score = self.context.rules, self._score
        return el(
            ".box.stack",
            el(".felt", felt.scoreboard(rules, score)),
            self._slider("mine", tr("Your score"), score[0]),
            self._slider("theirs", tr("Rival's score"), score[1]),
            el(".stats", self._outcome(0), self._outcome(1)),
            el("p.coach", explain_falta(rules, score, 0)),
            self.house_rule("falta", "target"),
        )


def _is_score(text: str) -> bool:
    return text.isdecimal() and len(text) <= 2


_MOMENTS = {
    "card": tr("Your rival has led a card, and it is your turn"),
    "truco": tr("Your rival opens the hand with truco"),
    "card truco": tr("You led a card, and your rival says truco"),
    "truco quiero": tr("You said truco, and your rival accepted"),
    "envido no_quiero": tr("You said envido, and your rival refused"),
}


class EnvidoTiming(RulePanel):
    def draw(self) -> Node:
        moments = []
        for script, moment in _MOMENTS.items():
            hand = any_hand(script)
            view = hand.view(hand.to_act or 0)
            allowed = Call.ENVIDO in view.legal()
            answer = el(
                f"p.chip.{'right' if allowed else 'wrong'}", tr("Yes") if allowed else tr("No")
            )
            words = el("p", el("b", moment), el("small", explain_envido_timing(view)))
            moments.append(el("li", words, answer))
        if self.context.rules.flor:
            flor = tr(
                "You play with flor: three cards of one suit, announced before anything else. "
                "It cancels envido for that hand."
            )
        else:
            flor = tr(
                "You play without flor. At some tables three cards of one suit are a flor, "
                "which cancels envido."
            )
        return el(
            ".box.stack",
            el("p.eyebrow", tr("May you open envido?")),
            el("ul.moments", moments),
            el("p", flor),
            self.house_rule("flor"),
        )
