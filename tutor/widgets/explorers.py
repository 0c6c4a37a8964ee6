"""`Tutor`'s pickers and explorers: things to try, with no mark."""

from collections.abc import Callable, Iterable, Iterator
from inspect import signature
from typing import Any

from tutor.course.widgets.explorer import Explorer, ValuePanel
from tutor.course.widgets.hand_counter import CardPicker
from tutor.course.widgets.score_sliders import FaltaLab
from tutor.course.widgets.worked_example import Example
from tutor.engine.calls import Call, Chain
from tutor.engine.cards import AnyCards, Card, CardRow
from tutor.engine.rules import Score
from tutor.questions.model.discovery import declared
from tutor.topics.deck.explorers import Deck, Target
from tutor.topics.envido.explorers import ChainBuilder, CountedHands, EnvidoCounter, EnvidoTiming
from tutor.topics.hierarchy.explorers import Ladder, RankedCards
from tutor.topics.parda.explorers import TrickLab
from tutor.topics.truco.explorers import Dilemma, MazoCosts, TrucoLadder
from tutor.widgets.base import TutorBase

_SOLVING = ("bluff", "odds")  # these topics' charts take NumPy, which no other explorer waits for


def named_explorers() -> Iterator[tuple[str, Callable[..., Explorer[Any]]]]:
    """What `explore` makes, by name. Each topic's are imported as they are reached."""
    for explorers in declared("explorers", "EXPLORERS", last=_SOLVING):
        yield from explorers.items()


class ExplorerMethods(TutorBase):
    def picker(self, cards: AnyCards) -> ValuePanel[CardRow]:
        """A picker of as many cards as it starts with. It shows no count, and no verdict.

        `cards` is a string or any sequence. `value` is the cards picked; while one is missing, it
        stays the last whole pick.

        >>> picker = tutor.picker("7o 6o 1e")
        >>> picker.observe(lambda change: print(change.new), "value")
        >>> picker.value = ["1e", "1b", "7e"]
        1e 1b 7e
        """
        return ValuePanel(CardPicker(self._context, cards))

    def deck(self) -> ValuePanel[Card]:
        """The forty cards, a suit at a time. `value` is the card that is held up.

        >>> tutor.deck().value.strength
        14
        """
        return ValuePanel(Deck(self._context))

    def cards(self, cards: AnyCards) -> ValuePanel[CardRow]:
        """Some cards, each with its step on the ladder.

        `cards` is a string or any sequence, and `value` is the cards on show: link a picker to it.

        >>> tutor.cards("1e 1c").value
        CardRow('1e 1c')
        """
        return ValuePanel(RankedCards(self._context, cards))

    def ladder(self) -> ValuePanel[int]:
        """The cards' order. `value` is the chosen step, from 1 for the 1e to 14 for the 4s.

        >>> from tutor.engine import LEVELS
        >>> LEVELS[tutor.ladder().value - 1]
        CardRow('1e')
        """
        return ValuePanel(Ladder(self._context))

    def example(
        self, *, mano: AnyCards, pie: AnyCards, actions: str | Iterable[str], seat: int = 0
    ) -> ValuePanel[int]:
        """A hand without flor to step through, as `seat` sees it: 0 is mano, and 1 is pie.

        `mano` and `pie` are their three cards and `actions` the moves, each a string or any
        sequence. `value` is how many of the moves have been played.

        >>> hand = tutor.example(mano="6c 1c 4b", pie="7b 12b 2o", actions="envido quiero")
        >>> hand.value = 2
        """
        return ValuePanel(Example(self._context, (mano, pie), actions, seat))

    def target(self) -> ValuePanel[int]:
        """The points that a match is played to. `value` is that house rule: setting it changes it.

        >>> tutor.target().value
        30
        """
        return ValuePanel(Target(self._context))

    def tricks(self) -> ValuePanel[tuple[str, ...]]:
        """Three tricks to set, and who wins the hand.

        `value` is "mano", "pie" or "parda" for each trick that is played, as `hand_winner` takes
        them. There are only two if two settle the hand.

        >>> tutor.tricks().value
        ('mano', 'pie', 'parda')
        """
        return ValuePanel(TrickLab(self._context))

    def counts(self, *hands: AnyCards) -> ValuePanel[tuple[CardRow, ...]]:
        """The envido count of each hand, worked out. A hand is a string or any sequence of three.

        `value` is the hands on show. It can be set to a single hand too, such as a picker's.

        >>> tutor.counts("7o 6o 1e", ["10c", "5c", "7b"]).value
        (CardRow('7o 6o 1e'), CardRow('10c 5c 7b'))
        """
        return ValuePanel(CountedHands(self._context, *hands))

    def counter(self, cards: AnyCards) -> ValuePanel[CardRow]:
        """A picker of three cards, with their envido count and its rank among all hands.

        It starts at `cards`, a string or any sequence. `value` is the cards picked; while one is
        missing, it stays the last whole hand.

        >>> from tutor.engine import envido_count
        >>> envido_count(tutor.counter("5e 2e 11o").value)
        27
        """
        return ValuePanel(EnvidoCounter(self._context, cards))

    def envido_calls(self) -> ValuePanel[Chain]:
        """A chain of envido calls to build, and its prices. `value` is the calls, at first none.

        >>> chain = tutor.envido_calls()
        >>> chain.value = "envido real_envido"
        >>> chain.value
        ('envido', 'real_envido')
        """
        return ValuePanel(ChainBuilder(self._context))

    def envido_timing(self) -> ValuePanel[bool]:
        """When the envido may be called. `value` is the house rule `flor`: setting it changes it.

        >>> tutor.envido_timing().value
        False
        """
        return ValuePanel(EnvidoTiming(self._context))

    def falta(self) -> ValuePanel[Score]:
        """What the falta envido pays at any score. `value` is your score, and then the rival's.

        >>> tutor.falta().value
        (10, 20)
        """
        return ValuePanel(FaltaLab(self._context))

    def truco_calls(self) -> ValuePanel[Chain]:
        """The ladder from truco to vale cuatro. `value` is what both have said, at first nothing.

        >>> ladder = tutor.truco_calls()
        >>> ladder.value = "truco quiero retruco"
        """
        return ValuePanel(TrucoLadder(self._context))

    def mazo(self) -> ValuePanel[bool]:
        """What folding costs. `value` is the house rule `mazo_penalty`: setting it changes it.

        >>> tutor.mazo().value
        False
        """
        return ValuePanel(MazoCosts(self._context))

    def dilemma(self) -> ValuePanel[Call | None]:
        """A truco to answer, with the coach's ranking and no mark.

        `value` is the answer, or None until there is one. Setting it back to None deals another.

        >>> dilemma = tutor.dilemma()
        >>> dilemma.value = "quiero"
        """
        return ValuePanel(Dilemma(self._context))

    def explore(self, name: str, *args: object) -> ValuePanel[Any]:
        """The explorer called `name`. Cards and moves are strings or any sequences; seat 0 is mano.

        Each name, with its arguments, and what its `value` is:

            pinta                           the suits uncovered
            deal                            (players, step), with four steps to a hand
            matchsticks                     the points on the tally
            scorekeeper                     the points marked: (yours, the rival's)
            race, late_fold                 the move being tried, or None
            falta_answer                    (score, calls)
            flor_setting                    the house rule `flor`
            flors HAND, ...                 the hands
            flor_counter HAND               the three cards picked
            flor_example HANDS, MOVES, SEAT how many moves have been played
            flor_bets                       what both have said
            flor_resto, ahead_behind,
            three_faltas                    the score: (yours, the rival's)
            seating, envido_lies            your seat
            team_trick                      the four cards, from mano's on
            team_example HANDS, MOVES, SEAT how many moves have been played
            signs                           the seña
            pica_pica                       the duel, from 1 to 3, or 0 for teams
            counts_dealt                    how many of the hands dealt had each count
            count_odds                      (envido, seat)
            hand_odds                       the three cards
            call_price                      (call, wins), out of ten
            envido_plan                     (moment, seat, standing)
            sayings                         (saying, guess)
            first_trick                     the card that the rival leads
            last_card_lies                  the last card's strength, from 1 to 14
            read_hand MANO, PIE, MOVES      how many moves have been played
            targets                         the target on show
            two_tables RULE                 the example, from 0; RULE is "flor" or "mazo_penalty"
            questionnaire                   the house rules, as a `Rules`
            customs                         the open custom, from 0, or None
            paulista, uruguayan             the card that is turned up

        >>> tutor.explore("flor_counter", "6e 3e 11e").value
        CardRow('6e 3e 11e')
        """
        make = next((make for known, make in named_explorers() if known == name), None)
        if make is None:
            names = ", ".join(sorted(dict(named_explorers())))
            raise ValueError(f"unknown explorer {name!r}; choose from {names}")
        try:
            signature(make).bind(self._context, *args)
        except TypeError:
            takes = ", ".join([*signature(make).parameters][1:]) or "no arguments"
            raise TypeError(f"the explorer {name!r} takes {takes}") from None
        return ValuePanel(make(self._context, *args))
