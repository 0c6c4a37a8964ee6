"""The chips that a table takes and pays, each in the transaction that changes the table.

Chips leave a purse only under its room's lock, so one that has been checked cannot fall short.
"""

from collections.abc import Iterable
from datetime import datetime
from math import ceil
from typing import NamedTuple

from tutor.learners.errors import RefusedError
from tutor.multiplayer.chips.model.levels import experience_for
from tutor.multiplayer.chips.model.pot import Pot
from tutor.multiplayer.chips.service.earnings import ANSWER, LESSON, PAY
from tutor.multiplayer.chips.service.purses import FEE, SPECIAL_LEVEL, STAKES, Purse, read_purse
from tutor.multiplayer.tables.service.room import LockedRoom, Room
from tutor.multiplayer.tables.service.table import SharedTable
from tutor.store import models, rows
from tutor.store.session import Session
from tutor.text.messages import Message, joined, tr, trn

STAKE, WON, RETURNED = "stake", "won", "returned"
PAID_FEE, FEE_RETURNED = "fee", "fee_returned"
CHIPS_A_POINT = 20  # of the stake, for each point of experience that a win brings


class _Move(NamedTuple):
    """From the pot to a player, or to the house for None."""

    player: str | None
    reason: str
    amount: int
    experience: int = 0


def _enter(connection: Session, table: str, moves: Iterable[_Move], now: datetime) -> None:
    common = {"match_id": table, "key": table, "at": now}
    added = (
        {**common, "player_id": player, "reason": reason, "amount": amount, "experience": points}
        for player, reason, amount, points in moves
    )
    rows.add(connection, models.chips, *added)


def _backer(pot: Pot, chair: int) -> str | None:
    """The house stakes at a teacher's table, so that nobody is shut out of class play."""
    return None if pot.house_stakes else pot.players[chair]


def level_needed(purse: Purse) -> Message:
    return tr(
        "Creating a private, pairs or turbo table takes level {level}: {needed} experience, "
        "and you have {held}. Each lesson that you finish gives {lesson}.",
        level=SPECIAL_LEVEL,
        needed=experience_for(SPECIAL_LEVEL),
        held=purse.experience,
        lesson=PAY[LESSON].experience,
    )


def stake_in(room: Room, wanted: int = 0) -> int:
    """0 asks for the lowest."""
    if not room.chips:
        return 0
    if wanted and wanted not in STAKES:
        raise RefusedError(tr("That stake is not on offer."))
    return wanted or STAKES[0]


def _short(cause: Message, missing: int) -> RefusedError:
    remedy = trn(
        "{n} right answer in a lesson or the daily review makes up the difference.",
        "{n} right answers in lessons or the daily review make up the difference.",
        ceil(missing / PAY[ANSWER].chips),
    )
    return RefusedError(joined(cause, remedy))


def check_stake(connection: Session, player: str, stake: int) -> None:
    if stake and (held := read_purse(connection, player).chips) < stake:
        cause = tr("The stake is {stake} chips, and you have {held}.", stake=stake, held=held)
        raise _short(cause, stake - held)


def charge_fee(hall: LockedRoom, table: SharedTable) -> None:
    if not (hall.room.chips and table.options.special and table.host):
        return
    purse = read_purse(hall.connection, table.host, hall.room.waived)
    if not purse.may_create_special:
        raise RefusedError(level_needed(purse))
    if purse.chips < (cost := table.options.stake + FEE):
        cause = tr("The stake and the fee come to {cost} chips, and you have {held}.")
        raise _short(cause.given(cost=cost, held=purse.chips), cost - purse.chips)
    # By way of the pot, so that all a table has taken is found by its id.
    moves = _Move(table.host, PAID_FEE, -FEE), _Move(None, PAID_FEE, FEE)
    _enter(hall.connection, table.id, moves, hall.now)


def take_stakes(connection: Session, pot: Pot, now: datetime) -> None:
    if pot.stake:
        moves = (_Move(_backer(pot, chair), STAKE, -pot.stake) for chair in range(len(pot.players)))
        _enter(connection, pot.table, moves, now)


def settle(
    connection: Session, pot: Pot, winner: int | None, leaver: int | None, now: datetime
) -> None:
    """The winners share the pot, once a leaver's partner has had their own stake back."""
    stake, chairs = pot.stake, range(len(pot.players))
    if not stake:
        return
    winners = [chair for chair in chairs if chair % 2 == winner]
    let_down = [chair for chair in chairs if chair not in winners and leaver not in (None, chair)]
    share, odd = divmod(stake * (len(chairs) - len(let_down)), len(winners))
    moves = [_Move(_backer(pot, chair), RETURNED, stake) for chair in let_down]
    for place, chair in enumerate(winners):
        player = pot.players[chair]
        experience = stake // CHIPS_A_POINT if player else 0
        moves.append(_Move(player, WON, share + (place < odd), experience))
    _enter(connection, pot.table, moves, now)


def refund(connection: Session, table: str, now: datetime) -> None:
    """Everything goes back to whoever paid it."""
    back = {STAKE: RETURNED, PAID_FEE: FEE_RETURNED}
    taken = rows.find_all(connection, models.chips, match_id=table)
    _enter(connection, table, (_Move(r.player_id, back[r.reason], -r.amount) for r in taken), now)
