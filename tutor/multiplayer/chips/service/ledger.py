"""The ledger of chips: reading purses, and the fees, stakes and winnings of tables.

No balance is stored: a purse is the sum of its rows. A table's rows are written in the transaction
that changes the table, and a player, reason and key are unique, so nothing is paid twice. Chips
leave a purse only under its room's lock, so one that has been checked cannot fall short.
"""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import partial
from math import ceil

from sqlalchemy import bindparam, func, select

from tutor.multiplayer.chips import model
from tutor.multiplayer.chips.model import FEE, ChipTransfer, Payout, Pot, Purse, level_needed
from tutor.store.models import ChipRow
from tutor.store.session import Session
from tutor.text.messages import Message, RefusedError, joined, tr, trn

_TOTALS = (
    select(ChipRow.player_id, func.sum(ChipRow.amount), func.sum(ChipRow.experience))
    .where(ChipRow.player_id.in_(bindparam("players")))
    .group_by(ChipRow.player_id)
)


def read_purses(session: Session, players: Collection[str]) -> dict[str, Purse]:
    """Each player's purse, without what study has earned since `collect` last paid them."""
    totals = session.execute(_TOTALS, {"players": list(players)})
    found = {player: Purse(held, points) for player, held, points in totals}
    return {player: found.get(player, Purse()) for player in players}


def read_purse(session: Session, player: str, waived: bool = False) -> Purse:
    return read_purses(session, [player])[player]._replace(waived=waived)


def read_payout(session: Session, player: str, table: str) -> Payout:
    own = session.find_all(ChipRow, ChipRow.player_id == player, ChipRow.key == table)
    amounts = {row.reason: row.amount for row in own}
    received = amounts.get(model.WON, 0) + amounts.get(model.RETURNED, 0)
    return Payout(-amounts.get(model.STAKE, 0), received, sum(row.experience for row in own))


def enter(session: Session, table: str, transfers: Iterable[ChipTransfer], now: datetime) -> None:
    """Store what goes into or out of a table's pot. With no stake, that is nothing."""
    row = partial(ChipRow, match_id=table, key=table, at=now)
    rows = (
        row(player_id=player, reason=reason, amount=amount, experience=experience)
        for player, reason, amount, experience in transfers
        if amount
    )
    session.insert(*rows)


def _short_of(missing: int, cause: Message) -> RefusedError:
    remedy = trn(
        "{n} right answer in a lesson or the daily review makes up the difference.",
        "{n} right answers in lessons or the daily review make up the difference.",
        ceil(missing / model.PAY[model.ANSWER].chips),
    )
    return RefusedError(joined(cause, remedy))


def check_stake(session: Session, player: str, stake: int) -> None:
    if stake and (held := read_purse(session, player).chips) < stake:
        cause = tr("The stake is {stake} chips, and you have {held}.", stake=stake, held=held)
        raise _short_of(stake - held, cause)


def charge_fee(session: Session, host: str, pot: Pot, waived: bool, now: datetime) -> None:
    """Take the fee for a special table, from a host who has the level and the stake besides."""
    purse = read_purse(session, host, waived)
    if not purse.may_create_special:
        raise RefusedError(level_needed(purse))
    if purse.chips < (cost := pot.stake + FEE):
        cause = tr("The stake and the fee come to {cost} chips, and you have {held}.")
        raise _short_of(cost - purse.chips, cause.given(cost=cost, held=purse.chips))
    # By way of the pot, so that all a table has taken is found by its id.
    paid = ChipTransfer(host, model.PAID_FEE, -FEE), ChipTransfer(None, model.PAID_FEE, FEE)
    enter(session, pot.table, paid, now)


def refund(session: Session, table: str, now: datetime) -> None:
    """Give back all that a table has taken, the fee too."""
    back = {model.STAKE: model.RETURNED, model.PAID_FEE: model.FEE_RETURNED}
    taken = session.find_all(ChipRow, ChipRow.match_id == table)
    returned = (ChipTransfer(row.player_id, back[row.reason], -row.amount) for row in taken)
    enter(session, table, returned, now)
