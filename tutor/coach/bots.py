"""The six rivals, from a novice to the coach itself. All but the coach are one player's `Traits`.

`beginner`, `club` and `coach` are each a function of a view, as a learner's own bot is.
"""

import random
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tutor.coach.traits import ALWAYS, NEVER, THREE, TOP_FOUR, Recall, Traits
from tutor.engine.calls import Action, Call
from tutor.engine.errors import TrucoError, quote
from tutor.engine.view import View
from tutor.text.messages import Message, tr

# Marks, puzzles and the clock's moves rest on what the beginner and the club player decide.
_BEGINNER = Traits(
    calls_envido=26,
    raises_count=(NEVER, NEVER),
    accepts_envido=(22, 22, 22, 30),
    accepts_flor=(25, 25, 33),
    calls_truco=THREE,
    raises_truco=TOP_FOUR + 1,
    recall=Recall(envido=0.7, envido_first=0, truco=0.5, raise_at_once=0.4, raise_later=0),
    novice=True,
)
_CLUB = Traits()
_STUBBORN = Traits(
    accepts_envido=(ALWAYS, ALWAYS, ALWAYS, ALWAYS),
    accepts_flor=(ALWAYS, ALWAYS, ALWAYS),
    accepts_truco=(ALWAYS, ALWAYS, ALWAYS),
)
_TIMID = Traits(
    calls_envido=28,
    accepts_envido=(30, 31, 32, 33),
    calls_truco=THREE,
    accepts_truco=(THREE, TOP_FOUR, TOP_FOUR),
)
_LIAR = Traits(calls_envido=ALWAYS, calls_truco=ALWAYS)

beginner_move = _BEGINNER.move


def club_move(view: View) -> Action:
    """The club player's move: a fixed, honest style that looks only at its count and its cards."""
    return _CLUB.move(view, _DICE)


def stand_in_move(view: View) -> Action:
    """The move made for someone whose time ran out: the club player's, but never a call."""
    return _CLUB.reply(view, _DICE)


def coach_move(view: View, rng: Random) -> Action:
    """A move drawn from the coach's mix: always playing the likeliest would never bluff.

    In teams it imagines fewer deals than a hint does, as up to five bots play each hand.
    """
    moves = [action for action in view.legal() if action is not Call.MAZO]
    if len(moves) == 1:
        return moves[0]
    from tutor.coach.heads_up.analysis import bot_mix  # the other rivals play without NumPy
    from tutor.coach.teams.analysis import QUICK, estimate

    mix = estimate(view, QUICK).frequencies if view.partners else bot_mix(view)
    return rng.choices([*mix], [*mix.values()])[0]


class Opponent(NamedTuple):
    """A rival. The `blurb` only hints at the `habit`, which is for the learner to find out."""

    name: Message
    title: Message  # what sort of player, where it stands for a bot and not for a person
    blurb: Message
    habit: Message
    punish: Message
    move: Callable[[View, Random], Action]


# Weakest first: each beats the one before (benchmarks/rivals.py). The ids are stored in matches.
OPPONENTS = {
    "beginner": Opponent(
        tr("Nico"),
        tr("Beginner"),
        tr("The youngest cousin. He learnt last Sunday, and he is in a hurry."),
        tr("Nico usually spends his best card first, and often forgets to call."),
        tr("When you are mano, lead your worst card, and let him waste his best on it."),
        beginner_move,
    ),
    "stubborn": Opponent(
        tr("Cacho"),
        tr("Stubborn player"),
        tr("The uncle who minds the barbecue. Nobody has ever won an argument with him."),
        tr("Cacho never says “no quiero”, whatever he holds."),
        tr("Never bluff him. With a high count, go straight to falta envido: he will accept."),
        _STUBBORN.move,
    ),
    "timid": Opponent(
        tr("Marta"),
        tr("Timid player"),
        tr("The aunt who takes an umbrella on a sunny day, just in case."),
        tr("Marta never accepts an envido with under 30, nor a truco without a 3 or better."),
        tr("Call envido and truco with anything: she will usually let you have the point."),
        _TIMID.move,
    ),
    "club": Opponent(
        tr("Tita"),
        tr("Club player"),
        tr("The grandmother, fifty years at the club. Her word is as good as gold."),
        tr("Tita never lies: her envido means 25 or more, and her truco a 2 or better."),
        tr("Believe her when she calls. When she keeps quiet, call with anything."),
        _CLUB.move,
    ),
    "liar": Opponent(
        tr("Lola"),
        tr("Bluffer"),
        tr("The cousin who goes to drama school, and has a story for everything."),
        tr("Lola never misses a chance to open the envido or the truco, whatever she holds."),
        tr("Her first call means nothing: raise it with fair cards. If she goes on, believe her."),
        _LIAR.move,
    ),
    "coach": Opponent(
        tr("El Profe"),
        tr("The coach"),
        tr("The coach himself, who gives the hints. He never sees your cards."),
        tr("El Profe calls with good cards and with bad, so you can never be sure which he holds."),
        tr("Honest play is not enough: bluff now and then as he does. The hints show you when."),
        coach_move,
    ),
}


class _ModuleDice(Random):
    """Draws from the `random` module, as a learner's bot does, so that one seed repeats both."""

    def random(self) -> float:
        return random.random()

    def getrandbits(self, k: int) -> int:
        return random.getrandbits(k)


_DICE = _ModuleDice()


def _on_turn(view: View) -> View:
    if not isinstance(view, View):
        raise TypeError(f"a bot takes a View, such as hand.view(), not {quote(view)}")
    if view.table.to_act != view.seat or not view.dealt:
        raise TrucoError("this view has no move to make: it is not its seat's turn")
    return view


def beginner(view: View) -> Action:
    """The beginner's move: it spends its best card first, and often forgets to call.

    It takes its chances from the `random` module. A bot of yours can fall back on it with
    `return beginner(view)`.
    """
    return beginner_move(_on_turn(view), _DICE)


def club(view: View) -> Action:
    """The club player's move: sound, honest, and always the same for the same view.

    A bot of yours can fall back on it with `return club(view)`.

    >>> from tutor.engine import Hand
    >>> club(Hand.from_cards(["7o 6o 1e", "4c 5b 12e"]).view(0)) == "envido"
    True
    """
    return club_move(_on_turn(view))


def coach(view: View) -> Action:
    """The coach's move, drawn from the strategy behind the hints, bluffs included.

    It takes its chances from the `random` module. It solves each position as it comes, so it is
    hundreds of times slower than `beginner` and `club`.
    """
    return coach_move(_on_turn(view), _DICE)


def _bot(name: str) -> Callable[[View], Action]:
    def bot(view: View) -> Action:
        return OPPONENTS[name].move(_on_turn(view), _DICE)

    bot.__name__ = name
    return bot


_DOCUMENTED = {bot.__name__: bot for bot in (beginner, club, coach)}
BOTS = {name: _DOCUMENTED.get(name) or _bot(name) for name in OPPONENTS}
