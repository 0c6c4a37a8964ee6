"""Whether the ★ ever throws a hand away, by enumeration, or a reason disagrees with its numbers.

Usage: python -m benchmarks.coach.soundness [POSITIONS [all | heads-up | teams]]
"""

import json
import sys
from collections import Counter

from benchmarks.coach.enumeration import Play, count_is_certain
from benchmarks.coach.positions import positions
from benchmarks.coach.wording import faults
from tutor.coach.adviser import SolvedCoach
from tutor.engine.calls import Action, Call
from tutor.engine.cards import Card
from tutor.engine.events import Moved
from tutor.engine.record import format_record
from tutor.engine.view import View

SEED = 1  # 0 is for tests and tuning
GIVES_UP, REFUSES, FOLDS = "gives up a live hand", "refuses a certain win", "folds at once"
UNTRUE = "reasons that disagree with their numbers, or argue for another move"
_SELDOM = 0.05


def _card_fault(view: View, card: Card) -> str | None:
    play = Play.of(view)
    after, others = play.after(card), [play.after(other) for other in view.held if other != card]
    if not after.is_alive() and any(other.is_alive() for other in others):
        return GIVES_UP
    if any(other.is_certain() for other in others) and not after.is_certain():
        return REFUSES
    return None


def fault(view: View, action: Action) -> str | None:
    """What is beyond doubt wrong with recommending that move."""
    if isinstance(action, Card):
        return _card_fault(view, action)
    if action not in (Call.MAZO, Call.NO_QUIERO):
        return None
    folds, contest = action is Call.MAZO, view.table.bets.contest
    if folds and not any(isinstance(event, Moved) for event in view.table.log):
        return FOLDS
    if (contest or (folds and Call.ENVIDO in view.legal())) and count_is_certain(view):
        return REFUSES
    if (folds or not contest) and Play.of(view).is_certain():
        return REFUSES
    return GIVES_UP if folds and Play.of(view).is_alive() else None


def _share(seen: Counter[str], part: str, whole: str) -> str:
    return f"{seen[part]} of {seen[whole]} ({seen[part] / max(seen[whole], 1):.1%})"


def main(count: int = 20_000, tables: str = "all") -> int:
    """Prints each fault as a record, and returns how many there were."""
    counts: dict[str, Counter[str]] = {}
    claims = Counter[str]()
    for hand, view in positions(count, SEED):
        kind = "teams" if view.partners else "heads-up"
        if tables not in ("all", kind):
            continue
        advice, seen = SolvedCoach().advise(view), counts.setdefault(kind, Counter())
        found, star = advice.analysis, advice.options[0].action
        for untrue in faults(hand, view, advice, claims):
            seen[UNTRUE] += 1
            print(f"{untrue}: {json.dumps(format_record(hand))}", flush=True)
        seen.update(positions=1, seldom=found.frequencies[star] < _SELDOM)
        if not view.table.setup.flors:
            seen.update(florless=1, estimated=found.basis == "estimated")
        if wrong := fault(view, star):
            seen[wrong] += 1
            print(f"★ {star} {wrong}: {json.dumps(format_record(hand))}", flush=True)
    for kind, seen in counts.items():
        print(f"{kind}, {seen['positions']} positions")
        for wrong in (GIVES_UP, REFUSES, FOLDS):
            print(f"  the ★ {wrong}: {seen[wrong]}")
        print(f"  {UNTRUE}: {seen[UNTRUE]}")
        print(f"  the ★ is played under {_SELDOM:.0%}: {_share(seen, 'seldom', 'positions')}")
        if kind == "heads-up":
            print(f"  estimated, with no flor dealt: {_share(seen, 'estimated', 'florless')}")
    print(f"{claims.total()} claims checked in the reasons, of {len(claims)} kinds")
    wrongs = GIVES_UP, REFUSES, FOLDS, UNTRUE
    return sum(seen[wrong] for seen in counts.values() for wrong in wrongs)


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:2]), *sys.argv[2:])))  # type: ignore[arg-type]
