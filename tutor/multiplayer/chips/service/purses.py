"""What people have: sums over the ledger. No balance is stored, so none can disagree with it."""

from collections.abc import Collection
from typing import NamedTuple

from tutor.multiplayer.chips.model.levels import level_of
from tutor.store import chip_queries
from tutor.store.session import Session

STAKES = (6_000, 12_000, 30_000, 60_000)  # for each seat
FEE = 500  # for creating a special table
SPECIAL_LEVEL = 2


class Purse(NamedTuple):
    chips: int = 0
    experience: int = 0
    waived: bool = False  # by the teacher: the level that special tables need

    @property
    def level(self) -> int:
        return level_of(self.experience)

    @property
    def may_create_special(self) -> bool:
        """As far as the level goes. The fee is another matter."""
        return self.waived or self.level >= SPECIAL_LEVEL


def read_purses(connection: Session, players: Collection[str]) -> dict[str, Purse]:
    found = chip_queries.totals(connection, players)
    return {player: Purse(*found.get(player, (0, 0))) for player in players}


def read_purse(connection: Session, player: str, waived: bool = False) -> Purse:
    return read_purses(connection, [player])[player]._replace(waived=waived)
