"""Following a table of several bots: their pace, what binds the side, and pica-pica."""

from tutor.engine.calls import Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved, Said
from tutor.engine.match import DUELS
from tutor.engine.stakes import DUEL_FALTA
from tutor.engine.view import View
from tutor.match.model.game import Game
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.narration import narrate
from tutor.text.seats import Duel, duel_of, seat_label, seat_name
from tutor.ui.html import Node, el
from tutor.ui.pieces import button

# How long the last move stays on show before a bot makes the next.
_HEADS_UP_MS, _CARD_MS, _NEWS_MS, _COUNT_MS = 700, 600, 1200, 250
_WATCHED = 0.7

PICA_PICA = tr(
    "Pica-pica: the deal is played as three duels, each player against the one opposite. There "
    "are no señas, the points go to your side, and a falta pays {n}.",
    n=DUEL_FALTA,
)


def _moves(view: View) -> list[tuple[int, Moved]]:
    return [(at, event) for at, event in enumerate(view.table.log) if isinstance(event, Moved)]


def last_move(view: View) -> int:
    """Its place in the log. What follows it there came of it."""
    return max((at for at, _ in _moves(view)), default=0)


def pause(game: Game) -> int:
    """A call, a finished trick or a round of counts takes longer to take in than a card."""
    view = game.view()
    if not (view.partners or game.watching):
        return _HEADS_UP_MS
    wait = _CARD_MS
    for at, move in _moves(view)[-1:]:
        if isinstance(move.action, Call) or not view.table.tricks.current:
            wait = _NEWS_MS + _COUNT_MS * sum(isinstance(e, Said) for e in view.table.log[at:])
    return round(wait * _WATCHED) if game.watching else wait


def skip_button() -> Node:
    return button(tr("Skip ahead"), "skip", style="quiet")


def waiting(game: Game) -> Node:
    """In place of the calls: what was just done, and who is next."""
    view, duel = game.view(), duel_of(game.match, game.learner)
    if not (view.partners or game.watching):
        return el("p.waiting", tr("Your rival is thinking…"), data_key="waiting")
    assert view.table.to_act is not None
    thinks = capital(tr("{who} is thinking…", who=seat_name(view, view.table.to_act, duel)))
    told = list(zip(view.table.log, narrate(view, duel), strict=True))[last_move(view) :]
    latest = [el("p", line) for event, line in told if not isinstance(event, Said)]
    return el(
        ".stack",
        game.watching and skip_button(),
        el(".following", latest, el("p.fine", thinks)),
        data_key="waiting",
        data_reveal=True,
    )


def for_the_side(view: View) -> Message | None:
    """That the learner speaks for everyone, or that a partner has since their last move."""
    if not view.partners:
        return None
    if view.table.bets.waiting and view.legal():
        return tr("You answer for your whole side.")
    for _, move in reversed(_moves(view)):
        if move.seat == view.seat:
            break
        if move.seat in view.partners and not isinstance(move.action, Card):
            if move.action is Call.MAZO:
                text = tr("{who} went to the mazo, and that folds your whole side.")
            elif move.action in (Call.QUIERO, Call.NO_QUIERO):
                text = tr("{who} had to answer, and “{call}” stands for your whole side.")
            else:
                text = tr("{who} called “{call}” for your whole side.")
            return capital(text.given(who=seat_name(view, move.seat), call=move.action))
    return None


def _duel(game: Game, number: int, now: int) -> Node:
    """Named for the player of the learner's side."""
    match, view = game.match, game.view()
    first = match.mano + number - now
    side = (first - game.learner) % 2
    chair = (first + side * DUELS - game.learner) % match.seats
    if number > now:
        result = "…"
    else:
        points = match.hands[number - now - 1].points if number < now else view.table.points
        result = f"{points[side]}–{points[1 - side]}"
    who = seat_label(view, view.seat, Duel(number + 1, chair))
    return el(
        "li", el("small", who), el("b", result), aria_current="step" if number == now else None
    )


def duels(game: Game) -> Node | None:
    """What pica-pica is, and how its three duels stand."""
    now = game.match.duel
    if now is None:
        return None
    rows = [_duel(game, number, now) for number in range(DUELS)]
    return el(".duels", el("ol", rows), el("p.fine", PICA_PICA), data_key="duels")


def duel_begins(game: Game) -> Message | None:
    view, duel = game.view(), duel_of(game.match, game.learner)
    if duel is None:
        return None
    whose = tr("This duel is yours.")
    if game.watching:
        whose = capital(tr("{who} plays this duel.", who=seat_name(view, view.seat, duel)))
    return joined(PICA_PICA if duel.number == 1 else None, whose)
