"""The pot of a table: who stakes into it, and who is paid from it."""

from typing import NamedTuple

STAKE, WON, RETURNED = "stake", "won", "returned"
PAID_FEE, FEE_RETURNED = "fee", "fee_returned"
CHIPS_A_POINT = 20  # of the stake, for each point of experience that a win brings


class ChipTransfer(NamedTuple):
    """Chips that go from a pot to a player, or to the house for None. A payment in is negative."""

    player: str | None
    reason: str
    amount: int
    experience: int = 0


class Pot(NamedTuple):
    """The stakes of one table. The house stakes for bots, and keeps what they win."""

    table: str
    stake: int  # each chair's
    players: tuple[str | None, ...]  # by chair
    house_stakes: bool  # for everyone: at a teacher's table, an empty purse shuts nobody out

    def _backer(self, chair: int) -> str | None:
        return None if self.house_stakes else self.players[chair]

    def stakes(self) -> list[ChipTransfer]:
        chairs = range(len(self.players))
        return [ChipTransfer(self._backer(chair), STAKE, -self.stake) for chair in chairs]

    def shares(self, winner: int | None, leaver: int | None) -> list[ChipTransfer]:
        """The winning side shares it all, once a leaver's partners have had their stakes back."""
        chairs = range(len(self.players))
        winners = [chair for chair in chairs if chair % 2 == winner]
        let_down = [c for c in chairs if c not in winners and leaver not in (None, c)]
        share, odd = divmod(self.stake * (len(chairs) - len(let_down)), len(winners))
        paid = [ChipTransfer(self._backer(chair), RETURNED, self.stake) for chair in let_down]
        for place, chair in enumerate(winners):
            player = self.players[chair]
            experience = self.stake // CHIPS_A_POINT if player else 0
            paid.append(ChipTransfer(player, WON, share + (place < odd), experience))
        return paid


class Payout(NamedTuple):
    """What a match that has ended did to one purse, the fee aside."""

    staked: int  # 0 where the house staked for them
    received: int
    experience: int

    @property
    def net(self) -> int:
        return self.received - self.staked
