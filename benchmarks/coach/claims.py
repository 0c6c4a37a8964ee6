"""What each English phrase of a reason claims, as a test of the numbers and the engine.

Nothing here comes from the code that chooses reasons, so the limits of words such as "probably" are
written out again.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tutor.coach.advice import Advice, Analysis
from tutor.coach.odds import possible_hands
from tutor.engine import Hand
from tutor.engine.calls import ENVIDO_CALLS, TRUCO_CALLS, Action, Call
from tutor.engine.cards import Card, Cards, strength
from tutor.engine.counting import envido_cards
from tutor.engine.events import Cause, Moved, Said, Scored
from tutor.engine.signs import sign_of
from tutor.engine.view import View

_NUMBERS = {"ancho": "1", "sota": "10", "caballo": "11", "rey": "12"}
_ANSWERS = {"accepting": Call.QUIERO, "refusing": Call.NO_QUIERO, "folding": Call.MAZO}
CARD = r"the (?:\d|ancho|sota|caballo|rey) de \w+"
CALL = r"(?:real |falta )?envido|contraflor(?: al resto)?|(?:re)?truco|vale cuatro"
MOVE = rf"(playing {CARD}|calling (?:{CALL})|accepting|refusing|folding)"
PRIZE = r"the (hand|envido|flor)"
_EQUAL = 0.03  # in points: the ranking takes moves within this as equal


def card(name: str) -> Card:
    *_, number, _, suit = name.split()
    return Card(_NUMBERS.get(number, number) + suit[0])


def move(name: str) -> Action:
    if name.startswith("playing"):
        return card(name)
    return _ANSWERS.get(name) or Call(name.removeprefix("calling ").replace(" ", "_"))


@dataclass(frozen=True)
class Facts:
    """One move, and the truth about it."""

    hand: Hand
    view: View
    advice: Advice
    found: Analysis
    action: Action

    def chance(self, prize: str = "") -> float:
        counts = self.view.table.bets.contest or self.action in ENVIDO_CALLS
        on_tricks = prize == "hand" if prize else not counts
        return self.found.hand_wins if on_tricks else self.found.count_wins

    def lead(self, other: Action) -> float:
        """How far this move is ahead of that one, in points."""
        return (self.found.values[self.action] - self.found.values[other]) / self.found.point

    def no_worse_than(self, *others: Action) -> bool:
        margin = self.found.margins.get(self.action, 0) / self.found.point
        offered = (other for other in others if other in self.found.values)
        return all(self.lead(other) + margin >= -_EQUAL - 1e-9 for other in offered)

    def is_behind(self, name: str) -> bool:
        return self.lead(move(name)) < -_EQUAL

    def is_close(self, name: str) -> bool:
        gap = abs(self.lead(move(name)))
        return move(name) != self.action and gap <= 0.1 and gap * self.found.point <= 0.02 + 1e-9

    @cached_property
    def hidden(self) -> list[Cards]:
        """What a lone rival may still hold."""
        shown = len(self.view.table.tricks.played_by(1 - self.view.seat))
        return [hand[shown:] for hand in possible_hands(self.view)]

    def holds(self, what: str) -> tuple[bool, float]:
        """Whether the rival must hold that, and the coach's chance of it."""
        figures = [c for c in self.view.unseen if c.is_figure and c.suit == what.split()[-1][0]]
        cards = figures if "figure" in what else [card(what)]
        certain = all(set(cards) & set(hand) for hand in self.hidden)
        return certain, sum(self.found.holds.get(each, 0) for each in cards)

    def taker(self, action: Action) -> int | None:
        """The side that takes the hand with that card, if it ends there."""
        last = self.hand.play(action).table.log[-1]
        return last.side if isinstance(last, Scored) and last.cause is Cause.TRICKS else None

    def cost(self, action: Action) -> int:
        rival = 1 - self.view.side
        return self.hand.play(action).points[rival] - self.hand.points[rival]

    def lacks(self, rival: bool = False) -> int:
        return self.view.table.lacks(self.view.side ^ rival)

    def stake(self, action: Action, rival: bool = False) -> int:
        """What a side wins from the bet that is played for after that move, if nobody raises."""
        hand = self.hand if action in _ANSWERS.values() else self.hand.play(action)
        bets, side = hand.table.bets, self.view.side ^ rival
        value = hand.table.contest_value(side) if bets.contest else bets.stake + bool(bets.truco)
        return min(value, self.lacks(rival))

    def unraised(self, rival: bool = False) -> int:
        """The same without this bet."""
        opens = self.action in ENVIDO_CALLS and not self.view.table.bets.contest
        return self.stake(Call.ENVIDO if opens else Call.QUIERO, rival)

    def breaks_even(self, percent: str) -> bool:
        win, lose = self.stake(Call.QUIERO), self.stake(Call.QUIERO, rival=True)
        return abs(100 * (lose - self.cost(Call.NO_QUIERO)) / (win + lose) - int(percent)) <= 0.5

    @property
    def played(self) -> int:
        return strength(Card(self.action))

    @property
    def held(self) -> list[int]:
        return sorted(map(strength, self.view.held))

    def on_table(self, rival: bool = True) -> int:
        tricks, side = self.view.table.tricks, self.view.side ^ rival
        cards = enumerate(tricks.current, tricks.leader)
        return max((each.strength for seat, each in cards if seat % 2 == side), default=0)

    @property
    def still_to_play(self) -> int:
        tricks = self.view.table.tricks
        return tricks.seats - len(tricks.current) - 1

    @property
    def results(self) -> tuple[int | None, ...]:
        return self.view.table.tricks.results

    def was_read(self, did: str, signs: str, plain: str) -> bool:
        on_counts, strong = "count" in signs, signs.endswith(("high", "good cards"))
        shift = self.found.count_shift if on_counts else self.found.hand_shift
        if shift is None:
            return False
        act = [event for event in self.view.table.log if isinstance(event, Moved)][shift.at]
        if did == "did not call envido":
            named = isinstance(act.action, Card) or act.action is Call.TRUCO
        elif did.startswith("did not beat"):
            replied = (card(did), act.action) in (t.cards for t in self.view.table.tricks.done)
            named = replied and act.action.strength <= card(did).strength
        elif isinstance(act.action, Card):
            named = card(did) == act.action
        elif act.action in (Call.QUIERO, Call.NO_QUIERO):
            setup = self.view.table.setup
            dealt = Hand.from_cards(self.hand.dealt, setup.rules, setup.score, duel=setup.duel)
            contest = dealt.play_all(self.hand.actions[: shift.at]).table.bets.contest
            verb = "accepted" if act.action is Call.QUIERO else "refused"
            named = did.startswith(verb) and did.endswith("truco") != bool(contest)
        else:
            named = act.action.replace("_", " ") in did
        lower = self.chance("envido" if on_counts else "hand") < shift.plain
        figure = abs(100 * shift.plain - int(plain)) <= 1
        return named and figure and strong == lower and act.seat in self.view.rivals


def _is_bet(f: Facts) -> bool:
    return isinstance(f.action, Call) and f.action not in _ANSWERS.values()


def _keeps(f: Facts, name: str) -> bool:
    best = card(name) in f.view.held and f.played < card(name).strength == f.held[-1]
    return best and f.taker(f.action) is None


def _pair(f: Facts, what: str) -> bool:
    pips = sorted([*map(int, re.findall(r"\d", what)), 0, 0])[-2:]
    return all(sorted(c.pips for c in envido_cards(hand)) == pips for hand in f.hidden)


def _signalled(f: Facts, what: str) -> bool:
    like = {"a 3": "3e", "a 2": "2e", "a false ace": "1o"}.get(what) or card(what)
    return any(sign_of(Card(like)) in f.view.signs_of(seat) for seat in f.view.partners)


_WHAT = rf"({CARD}|a figure of \w+)"
CLAIMS: dict[str, Callable[..., object]] = {
    # Words of degree.
    rf"certain to win {PRIZE}": lambda f, prize: f.chance(prize) == 1,
    r"hand is yours if": lambda f: f.chance("hand") == 1,
    r"the points are yours|you cannot lose": lambda f: f.chance() == 1,
    rf"very likely to win {PRIZE}": lambda f, prize: 0.85 <= f.chance(prize) < 1,
    rf"probably win {PRIZE}": lambda f, prize: 0.62 <= f.chance(prize) < 0.85,
    rf"wins? {PRIZE} about half": lambda f, prize: 0.38 <= f.chance(prize) < 0.62,
    rf"probably lose {PRIZE}": lambda f, prize: 0.15 <= f.chance(prize) < 0.38,
    rf"rarely wins? {PRIZE}": lambda f, prize: 0 < f.chance(prize) < 0.15,
    rf"cannot win {PRIZE}": lambda f, prize: f.chance(prize) == 0,
    r"cannot win the tricks unless": lambda f: f.chance("hand") == 0,
    r"nothing here to fight with|What cannot be won": lambda f: f.chance() == 0,
    r"off a good chance|should be the better one|your best hands|surer your count": lambda f: (
        f.chance() >= 0.5
    ),
    r"very strong hand": lambda f: f.chance("hand") >= 0.85,
    r"your worst cards": lambda f: f.chance("hand") < 0.15,
    r"It is a bluff|counts on a no quiero": lambda f: (
        _is_bet(f)
        and f.chance() < (0.85 if f.action in ENVIDO_CALLS and f.view.count < 20 else 0.38)
    ),
    r"counts on a no quiero": lambda f: f.found.refusals[f.action] >= 0.15,
    r"nothing else does much better": lambda f: f.no_worse_than(*f.view.held, *f.found.refusals),
    r"With no pair, your (\d+)": lambda f, count: int(count) == f.view.count < 20,
    r"kept quiet, they earn little|surer your": lambda f: f.stake(f.action) > f.unraised(),
    r"With poor cards": lambda f: f.chance("hand") < 0.15,
    r"can still be won": lambda f: f.chance("hand") > 0,
    r"matters little which": lambda f: all(abs(f.lead(each)) <= 0.1 for each in f.view.held),
    rf"It is close: {MOVE} is about as good": Facts.is_close,
    r"Your rival ([^.]*), which suggests that (.*?):[^.]* would be [<>]?(\d+)%": Facts.was_read,
    # What the rival or a partner holds.
    r"rival(?: said|'s) (\d+)": lambda f, n: Said(1 - f.view.seat, int(n)) in f.view.table.log,
    rf"and played ({CARD})": lambda f, name: Moved(1 - f.view.seat, card(name)) in f.view.table.log,
    rf"certainly hold {_WHAT}": lambda f, what: f.holds(what)[0],
    rf"very likely hold {_WHAT}": lambda f, what: f.holds(what) >= (False, 0.85),
    rf"probably hold {_WHAT}": lambda f, what: f.holds(what) >= (False, 0.62),
    rf"hold nothing that beats ({CARD})": lambda f, name: all(
        other.strength <= card(name).strength for hand in f.hidden for other in hand
    ),
    r"(\d+) is in the two cards": lambda f, n: all(
        one.suit is other.suit and 20 + one.pips + other.pips == int(n) for one, other in f.hidden
    ),
    r"which takes (.*?) of one suit": _pair,
    r"hold nothing but (\w+)": lambda f, suit: all(c.suit == suit[0] for h in f.hidden for c in h),
    r"signalled (.*?) and has not": _signalled,
    # One move against another.
    rf"{MOVE} (?:does better|fights harder|does the same in this)": Facts.is_behind,
    r"envido does not pay": lambda f: f.no_worse_than(*ENVIDO_CALLS),
    r"would not be believed|but not to raise": lambda f: f.no_worse_than(*f.found.refusals),
    r"not believed often enough|risks more, and": lambda f: f.lead(f.advice.options[0].action) < 0,
    r"is worth the risk|would give points away": lambda f: (
        f.action is Call.QUIERO and f.no_worse_than(Call.NO_QUIERO)
    ),
    r"not worth the risk|refuse and lose little|narrow quiero|worth less than it": lambda f: (
        f.action is Call.NO_QUIERO and f.no_worse_than(Call.QUIERO)
    ),
    rf"too small: {MOVE}": lambda f, name: f.stake(move(name)) > f.stake(f.action),
    rf"too big: {MOVE}": lambda f, name: f.stake(move(name)) < f.stake(f.action),
    r"scares off the hands": lambda f: f.found.refusals[f.action] >= 0.38,
    # Prices and the score.
    r"pays if it wins (\d+)%": lambda f, n: f.breaks_even(n) and 100 * f.chance() >= int(n) - 0.5,
    r"have to win (\d+)%": lambda f, n: f.breaks_even(n) and 100 * f.chance() < int(n) + 0.5,
    r"Refusing would lose the match": lambda f: f.cost(Call.NO_QUIERO) == f.lacks(rival=True),
    r"It gives away the match": lambda f: f.cost(f.action) == f.lacks(rival=True),
    r"costs no more than refusing": lambda f: f.stake(f.action, True) <= f.cost(Call.NO_QUIERO),
    r"same as “no quiero”": lambda f: f.cost(Call.MAZO) == f.cost(Call.NO_QUIERO),
    r"pays twice": lambda f: f.cost(Call.MAZO) > f.cost(Call.NO_QUIERO),
    r"already wins you the match": lambda f: f.stake(f.action) == f.lacks(),
    r"lose the match just the same": lambda f: f.unraised(rival=True) == f.lacks(rival=True),
    r"fewer points at risk": lambda f: f.stake(f.action, True) < f.unraised(rival=True),
    r"wins you nothing more": lambda f: f.stake(f.action) <= f.unraised(),
    r"this bet would lose the match": lambda f: f.stake(f.action, True) == f.lacks(rival=True),
    r"A refusal gives you the match": lambda f: (
        f.hand.play(f.action).play(Call.NO_QUIERO).table.match_over
    ),
    r"So far ahead": lambda f: f.lacks() + 5 < f.lacks(rival=True),
    r"well behind": lambda f: f.lacks() > f.lacks(rival=True) + 5,
    r"(?:With|quiet with) (\d+),": lambda f, count: int(count) == f.view.count,
    r"no pair and a 7 or a 6": lambda f: f.view.count in (6, 7),
    r"truco can wait": lambda f: f.view.table.bets.truco and f.action in ENVIDO_CALLS,
    r"bet can still go up": lambda f: f.view.table.bets.next_truco and f.action not in TRUCO_CALLS,
    # The cards, and the card that a rule of thumb asks for.
    r"It wins the hand on|A parda with .* wins": lambda f: f.taker(f.action) == f.view.side,
    rf"a hand that {MOVE} wins": lambda f, name: f.taker(move(name)) == f.view.side,
    rf"loses the hand on the spot, while {MOVE}": lambda f, name: (
        f.taker(f.action) == 1 - f.view.side and f.taker(move(name)) is None
    ),
    r"cheapest card that (?:beats|wins)|with just enough": lambda f: (
        f.played == min(each for each in f.held if each > f.on_table())
    ),
    rf"(?:cheapest card that beats|cannot beat|A parda with) ({CARD})": lambda f, name: (
        card(name) in f.view.table.tricks.current and card(name).strength == f.on_table()
    ),
    r"your only card that beats": lambda f: f.held[-2] <= f.on_table() < f.played,
    r"You cannot beat|cannot win a trick": lambda f: f.held[-1] <= f.on_table(),
    r"can tie with it|It ties|A parda with": lambda f: f.played == f.on_table(),
    rf"(?:saves|keeps|weak, with) ({CARD})": _keeps,
    r"your weakest card|your lowest|lead low|Leading low": lambda f: f.played == f.held[0],
    r"play your best card|best chance of the first|exception to leading low": lambda f: (
        f.played == f.held[-1]
    ),
    r"A middle card": lambda f: f.held[0] < f.played < f.held[-1],
    r"does not take this trick": lambda f: f.played <= f.on_table(),
    r"Any of your cards": lambda f: f.held[0] == f.held[-1],
    r"Spending more than": lambda f: f.played > f.held[0],
    r"gives away the first trick": lambda f: not f.results and f.played < f.on_table() < f.held[-1],
    r"Take the first trick|chance of the first|parda in the first": lambda f: not f.results,
    r"With the first trick won|exception to leading": lambda f: f.results == (f.view.side,),
    r"After a parda": lambda f: f.results == (None,),
    r"side already holds": lambda f: f.on_table(rival=False) >= f.on_table(),
    r"a partner still to play": lambda f: f.still_to_play >= 2 and f.played < f.held[-1],
    r"a rival still to play": lambda f: f.still_to_play >= 1,
    r"play out for free": lambda f: isinstance(f.action, Card),
}
# Each of these must lie inside a phrase that is checked above.
DEGREES = r"certain\w*|likely|probably|rarely|about half|close|about as good|does better|%"
# None of these may be said of the move that is recommended.
AGAINST = r"does better|fights harder|It (?:wastes|lets|gives up|risks)"
