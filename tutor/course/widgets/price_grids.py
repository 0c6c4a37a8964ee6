"""What each call pays when it is accepted and when it is refused, and making calls to see it."""

from collections.abc import Iterable, Sequence

from tutor.course.widgets.explorer import Explorer, one_of
from tutor.engine.bets import envido_chains
from tutor.engine.calls import FLOR_CALLS, TRUCO_CALLS, Action, Call, Chain, parse_actions
from tutor.engine.errors import MalformedError
from tutor.engine.hand import Hand
from tutor.engine.stakes import chain_accepted, chain_refused, truco_accepted, truco_refused
from tutor.engine.view import View
from tutor.text.bets import call_name, chain_name
from tutor.text.messages import Message, capital, tr
from tutor.ui import felt
from tutor.ui.controls import button
from tutor.ui.html import Node, el
from tutor.ui.move_buttons import call_buttons
from tutor.ui.pieces import beside, grid


def _prices(rows: Iterable[Sequence[object]], current: int, refusal: Message | None = None) -> Node:
    head = (tr("Calls"), capital(Call.QUIERO), refusal or capital(Call.NO_QUIERO))
    return grid(head, rows, current)


def envido_grid(marked: Chain = ()) -> Node:
    """Every chain of envido, from the cheapest."""
    chains = sorted(envido_chains(), key=lambda c: (chain_accepted(c) or 99, chain_refused(c)))
    rows = [(chain_name(c), chain_accepted(c) or tr("falta"), chain_refused(c)) for c in chains]
    return _prices(rows, chains.index(marked) if marked else -1)


def truco_grid(called: int = 0) -> Node:
    """The three calls of truco, with the last of those `called` marked."""
    rows = [(call_name(call), truco_accepted(call), truco_refused(call)) for call in TRUCO_CALLS]
    return _prices(rows, called - 1)


def flor_grid(marked: Chain | None = None) -> Node:
    """Flor against flor, and its raises."""
    chains = [(), FLOR_CALLS[:1], FLOR_CALLS[1:], FLOR_CALLS]
    rows = []
    for chain in chains:
        name = chain_name(chain) if chain else tr("Flor against flor")
        accepted = chain_accepted(chain, flor=True) or tr("falta")
        rows.append((name, accepted, chain_refused(chain, flor=True)))
    return _prices(rows, -1 if marked is None else chains.index(marked), tr("Me achico"))


class BothVoices(Explorer[Chain]):
    """A bet in which the learner speaks for both players, beside its prices."""

    said: tuple[Action, ...] = ()

    @property
    def step(self) -> str:
        return str(len(self.said))

    @property
    def value(self) -> Chain:
        return tuple(action for action in self.said if isinstance(action, Call))

    def set_value(self, given: str | Iterable[str]) -> None:
        calls, before = parse_actions(given), self.said
        self.said = ()
        try:
            for call in calls:
                if not (offered := self.offered()):
                    raise MalformedError(f"the bet is over before {call}")
                self.play(one_of(call, offered, f"call {len(self.value) + 1}"))
        except MalformedError:
            self.said = before
            raise

    def offered(self) -> list[Action]:
        raise NotImplementedError

    def status(self) -> Message:
        raise NotImplementedError

    def play(self, call: Action) -> Message:
        self.said += (call,)
        return self.status()

    def clear(self) -> None:
        self.said = ()

    def framed(self, prices: Node, heard: Hand, speaker: View) -> Node:
        talk, calls = felt.dialogue(heard.view(0)), self.offered()
        who = el("p.label", tr("Your rival says:") if speaker.seat else tr("You say:"))
        buttons = el(".calls", call_buttons(speaker, calls, play=self.play))
        text = tr("Start again")
        again = button(
            text, self.clear, style="quiet", disabled=not self.said, data_focus=not calls
        )
        status = el("p.coach", self.status())
        return beside(prices, talk and el(".felt", talk), status, calls and [who, buttons], again)
