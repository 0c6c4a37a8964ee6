"""The rules as plain functions of cards and calls, for questions that need no whole hand."""

from collections.abc import Iterable
from typing import NamedTuple

from tutor.engine.bets import envido_chains
from tutor.engine.calls import TRUCO_CALLS, Call, move_words
from tutor.engine.cards import AnyCards, parse_cards, words_of
from tutor.engine.errors import MalformedError, quote
from tutor.engine.notebook import attribute_help
from tutor.engine.rules import DEFAULT_RULES, Rules, Score, check_score, falta_value
from tutor.engine.stakes import chain_accepted, chain_refused, truco_accepted, truco_refused
from tutor.engine.tricks import judge_hand, judge_trick

SIDE_NAMES = {0: "mano", 1: "pie", None: "parda"}
_SIDES = {name: side for side, name in SIDE_NAMES.items()}
_CONTRAFLOR, _AL_RESTO = Call.CONTRAFLOR, Call.CONTRAFLOR_AL_RESTO
_FLOR_CHAINS = (), (_CONTRAFLOR,), (_AL_RESTO,), (_CONTRAFLOR, _AL_RESTO)


def trick_winner(cards: AnyCards) -> str:
    """Who takes a trick: "mano", "pie" or "parda". The cards are in seat order, mano's first.

    With four or six cards, "mano" is mano's side and "pie" the other.

    >>> trick_winner("3e 7o"), trick_winner("3e 3o")
    ('pie', 'parda')
    """
    seat = judge_trick(0, parse_cards(cards, 2, 4, 6)).winner
    return SIDE_NAMES[None if seat is None else seat % 2]


def hand_winner(results: str | Iterable[str]) -> str | None:
    """Who takes a hand, "mano" or "pie", or None while another trick must be played.

    `results` is "mano", "pie" or "parda" for each trick. A third one is ignored if two have
    settled the hand, since it would not be played.

    >>> hand_winner(["parda", "pie"]), hand_winner("mano pie parda"), hand_winner("parda parda")
    ('pie', 'mano', None)
    """
    names = words_of(results, 'results, like "mano parda"')
    for name in names:
        if not isinstance(name, str) or name not in _SIDES:
            raise MalformedError(f'a trick goes to "mano", "pie" or "parda", not {quote(name)}')
    if len(names) > 3:
        raise MalformedError(f"a hand has three tricks at most, not {len(names)}")
    sides = tuple(_SIDES[name] for name in names)
    verdict = judge_hand(sides[:2]) or judge_hand(sides)
    return SIDE_NAMES[verdict.side] if verdict else None


@attribute_help
class CallPoints(NamedTuple):
    """What a bet pays.

    Attributes:
        accepted: The points for whoever wins it, after a quiero.
        refused: The points for whoever made the last call, after a no quiero.
    """

    accepted: int
    refused: int


def call_points(
    calls: str | Iterable[str], score: Score = (0, 0), rules: Rules = DEFAULT_RULES
) -> CallPoints:
    """What a bet pays if it is accepted, and if it is refused.

    `calls` is a truco call, or a chain of envido or of flor. The points are for the side whose
    `score` comes first, and are never more than it lacks.

    >>> call_points("retruco")
    CallPoints(accepted=3, refused=2)
    >>> call_points("envido falta_envido", score=(12, 22))
    CallPoints(accepted=8, refused=2)
    >>> call_points("flor contraflor").accepted
    6
    """
    score, said = check_score(rules, score), move_words(calls)
    bets: dict[tuple[str, ...], tuple[int | None, int]] = {}
    for step, call in enumerate(TRUCO_CALLS, 1):
        bets[call,] = bets[TRUCO_CALLS[:step]] = truco_accepted(call), truco_refused(call)
    for chain in envido_chains():
        bets[chain] = chain_accepted(chain), chain_refused(chain)
    for chain in _FLOR_CHAINS:
        paid = chain_accepted(chain, flor=True), chain_refused(chain, flor=True)
        bets["flor", *chain] = bets[chain or ("flor",)] = paid
    if said not in [*bets]:
        examples = '"retruco", "envido real_envido" or "flor contraflor"'
        raise MalformedError(f"{quote(said)} is not a bet that the rules allow, like {examples}")
    (accepted, refused), lacks = bets[said], rules.target - score[0]
    return CallPoints(min(accepted or falta_value(rules, score, 0), lacks), min(refused, lacks))
