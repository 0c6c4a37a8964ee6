"""The rules of chips: purses and levels, what study pays, and who is paid from a table's pot."""

from math import isqrt
from typing import NamedTuple

from tutor.text.messages import Message, tr

STAKES = (6_000, 12_000, 30_000, 60_000)  # for each seat
FEE, SPECIAL_LEVEL = 500, 2  # what it takes to create a special table
_LEVEL_STEP = 2_000  # level 2 takes this much, and each later level this much more than the last
STAKE, WON, RETURNED = "stake", "won", "returned"
PAID_FEE, FEE_RETURNED = "fee", "fee_returned"
CHIPS_A_POINT = 20  # of the stake, for each point of experience that a win brings


class Pay(NamedTuple):
    """What one piece of study earns."""

    chips: int
    experience: int


# Twelve right answers take an empty purse to the lowest stake, and two lessons reach level 2.
WELCOME, LESSON, ANSWER = "welcome", "lesson", "answer"
PAY = {WELCOME: Pay(30_000, 0), LESSON: Pay(6_000, 1_000), ANSWER: Pay(500, 20)}


def experience_for(level: int) -> int:
    """The experience at which a level begins: 0, 2,000, 6,000, 12,000 and so on."""
    return _LEVEL_STEP * level * (level - 1) // 2


def level_of(experience: int) -> int:
    return (1 + isqrt(1 + 8 * (experience // _LEVEL_STEP))) // 2


class Purse(NamedTuple):
    """A player's chips and experience."""

    chips: int = 0
    experience: int = 0
    waived: bool = False  # by the teacher: the level that special tables need

    @property
    def level(self) -> int:
        return level_of(self.experience)

    @property
    def may_create_special(self) -> bool:
        """Whether their level allows a special table. The fee is checked apart."""
        return self.waived or self.level >= SPECIAL_LEVEL


def level_needed(purse: Purse) -> Message:
    """Why this player may not create a special table yet."""
    return tr(
        "Creating a private, team or turbo table takes level {level}: {needed} experience, "
        "and you have {held}. Each lesson that you finish gives {lesson}.",
        level=SPECIAL_LEVEL,
        needed=experience_for(SPECIAL_LEVEL),
        held=purse.experience,
        lesson=PAY[LESSON].experience,
    )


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
