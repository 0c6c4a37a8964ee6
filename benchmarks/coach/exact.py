"""Exploitability by exact best response: the tables, the coach's card play, and the club player."""

import numpy as np

from benchmarks.coach.as_played import SHAPE, resolved, vetoed
from benchmarks.coach.club import ClubStage, club_cards, club_envido
from tutor.coach.arrays import Array
from tutor.coach.deals import RANK, mean_by
from tutor.coach.equity import (
    AFTER_FOLDS,
    ENVIDO,
    FOLDS_FROM,
    MOST,
    PASSED,
    card_table,
    equity_for,
)
from tutor.coach.levels import DEALS
from tutor.coach.solver.book import SHELF, shipped
from tutor.coach.solver.card_game import POINTS, card_game, opening
from tutor.coach.solver.tree import Game, Policy, responses
from tutor.coach.training.cards import EVERY_HAND
from tutor.coach.training.envido import diagonals, envido_game
from tutor.engine import Rules


def in_cards(name: str, game: Game, policy: Policy) -> None:
    mano, pie = (r[0] / DEALS.sum(dtype=float) for r in responses(game, EVERY_HAND, policy))
    print(
        f"{name}: {(mano + pie) / 2:.4f} points a hand; to mano, {-pie:.3f} to {mano:.3f}",
        flush=True,
    )


def in_envido(scores: Array, policy: Policy, stays: Array | float = 1) -> Array:
    """In chance of winning the match, at each score."""
    notes = shipped(ENVIDO).notes
    game = envido_game(notes["equity"], notes["results"], scores)
    every = np.ones(game[0].shape(0)[1:], np.float32)
    return sum(responses(game, [every * np.reshape(stays, (-1, 1)), every], policy)) / 2


def main() -> None:
    print(f"shipped tables: {sum(path.stat().st_size for path in SHELF.iterdir()) / 1e6:.1f} MB")
    game, table = card_game(opening(), "", POINTS, SHAPE), shipped(card_table(SHAPE))
    in_cards("card table", game, table)
    stays = mean_by(RANK[False], shipped(PASSED).notes["stays"])
    for name, least, share in ((ENVIDO, 1, 1), (AFTER_FOLDS, FOLDS_FROM, stays)):
        gains = in_envido(np.concatenate(diagonals(least, MOST)), shipped(name), share)
        print(
            f"{name}: {gains.max():.3%} of a match at the worst of {len(gains)} scores", flush=True
        )
    in_cards("the coach's card play", game, vetoed(game, resolved(game, table)).__getitem__)
    del game
    in_cards(
        "club, cards", card_game(ClubStage(opening().sequences), "", POINTS, SHAPE), club_cards
    )
    start = (Rules().target,) * 2
    gain = in_envido(np.array([(0, *start)]), club_envido)[0] / equity_for(Rules()).point(start)
    print(f"club, envido: {gain:.3f} points a hand")


if __name__ == "__main__":
    main()
