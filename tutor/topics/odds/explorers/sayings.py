"""The sayings of the table, put to the test: the learner guesses, and then sees the evidence."""

from collections.abc import Callable
from typing import NamedTuple

from tutor.coach import count_habits, count_odds
from tutor.coach.figures import habit, habit_by_level, mean_chance
from tutor.coach.hand_arrays import COUNT, TYPES, Array
from tutor.course.widgets import plots
from tutor.course.widgets.envido_habits import habit_chart, threshold
from tutor.course.widgets.explorer import Explorer, one_of, parts_of
from tutor.engine.cards import Card
from tutor.engine.rules import Rules
from tutor.text.chances import chance, in_ten
from tutor.text.messages import Message, joined, tr
from tutor.topics.odds.service import SAYINGS, SavedGuesses
from tutor.ui.component import SavedComponent
from tutor.ui.context import Context
from tutor.ui.controls import button
from tutor.ui.html import Node, el

_GUESSES = {"true": tr("True"), "false": tr("False"), "depends": tr("It depends")}
Evidence = tuple[Message, Node]


def _under_25(rules: Rules) -> Evidence:
    shares = count_habits.opens(rules, (0, 0), 1)
    text = tr(
        "Too careful. As pie, once mano has kept quiet, the coach calls from {count} up. "
        "It even lies with some hands that have no pair."
    ).given(count=threshold(shares))
    return text, habit_chart(shares)


def _split(label: Message, mano: float) -> Node:
    shares = (tr("mano"), mano), (tr("pie"), 1 - mano)
    bars = [el("span", who, " ", chance(part), style=f"flex:{part:.3f}") for who, part in shares]
    return el("", el("p", label), el("p.split", bars))


def _mano(_rules: Rules) -> Evidence:
    text = tr(
        "Mano wins tied counts. But in the tricks it is pie who gains, by seeing the first card "
        "before choosing. Over a whole match, the two just about cancel out."
    )
    envido = float(count_odds.win_shares(0) @ count_habits.dealt_shares())
    counts = _split(tr("Who has the better count"), envido)
    tricks = _split(tr("Who takes the tricks, cards face up"), mean_chance(0))
    return text, el(".tens", counts, tricks)


def _first_trick(_rules: Rules) -> Evidence:
    text = tr(
        "Not literally, but it also settles any later parda. When the coach can take the first, "
        "it does so {times}. It lets it go mostly when only a very good card would do."
    ).given(times=in_ten(habit("takes_first")))
    title = tr("How often the coach takes the first trick, when it can")
    return text, plots.plot(
        title, tr("The card led"), plots.by_level(habit_by_level("takes_first"))
    )


def _with_a_three(_rules: Rules) -> Evidence:
    shares, three = habit_by_level("stays_in_second"), Card("3e").strength - 1
    text = tr(
        "Even without the first trick, the coach stays in {times} when its best card is a 3. "
        "But with the first trick lost you need two, and a 3 beside a 5 seldom gets them."
    ).given(times=in_ten(shares[three]))
    title = tr("How often the coach accepts or raises a truco, after not taking the first trick")
    return text, plots.plot(title, tr("Its best card"), plots.by_level(shares, three))


def _the_ancho(_rules: Rules) -> Evidence:
    _, second, best = TYPES[3].T

    def wins(among: Array) -> float:
        return (mean_chance(0, among) + mean_chance(1, among)) / 2

    shares = [wins((best == COUNT - 1) & (second == level)) for level in range(COUNT - 1)]
    text = tr(
        "It takes one trick, and you need two. A hand with it wins {usually}; "
        "with two 4s beside it, only {worst}."
    ).given(usually=in_ten(wins(best == COUNT - 1)), worst=in_ten(shares[0]))
    title = tr("How often a hand with the ancho de espadas wins, cards face up")
    return text, plots.plot(title, tr("Its second-best card"), plots.by_level(shares))


class Saying(NamedTuple):
    id: str
    words: Message
    verdict: Message
    evidence: Callable[[Rules], Evidence]


ALL_SAYINGS = (
    Saying("under_25", tr("“Never call envido with under 25.”"), _GUESSES["false"], _under_25),
    Saying("first", tr("“The first trick is worth double.”"), tr("Good advice"), _first_trick),
    Saying("mano", tr("“Mano has the advantage.”"), _GUESSES["depends"], _mano),
    Saying("three", tr("“With a 3, always accept a truco.”"), tr("Nearly true"), _with_a_three),
    Saying(
        "ancho", tr("“With the ancho de espadas you cannot lose.”"), _GUESSES["false"], _the_ancho
    ),
)


class SayingGuess(NamedTuple):
    saying: str
    guess: str | None


class Sayings(SavedComponent, Explorer[SayingGuess]):
    def __init__(self, context: Context) -> None:
        self._saved = SavedGuesses(context.journal(SAYINGS))
        super().__init__(context, self._saved.journal)

    @property
    def _place(self) -> int:
        return self._saved.index % len(ALL_SAYINGS)

    @property
    def value(self) -> SayingGuess:
        return SayingGuess(
            ALL_SAYINGS[self._place].id, self._saved.current if self._loaded else None
        )

    def set_value(self, given: object) -> None:
        saying, guess = parts_of(given, *SayingGuess._fields)
        one_of(saying, [each.id for each in ALL_SAYINGS], "saying")
        one_of(guess, [None, *_GUESSES], "guess")
        self.follow_rules()
        while self.value not in ((saying, guess), (saying, None)):
            self._saved.go_on()
        if self._saved.current != guess:
            self._saved.guess(saying, guess)

    def still(self) -> Node:
        return el("ul", [el("li", saying.words) for saying in ALL_SAYINGS])

    def guess(self, value: str) -> Message:
        saying = ALL_SAYINGS[self._place]
        self._saved.guess(saying.id, value)
        return joined(saying.verdict, saying.evidence(self.context.rules)[0], by=". ")

    def next(self) -> Message:
        self._saved.go_on()
        return ALL_SAYINGS[self._place].words

    def _verdict(self, saying: Saying, guess: str) -> Node:
        text, picture = saying.evidence(self.context.rules)
        onward = tr("Start again") if saying is ALL_SAYINGS[-1] else tr("Next saying")
        guessed = el("p.fine", tr("Your guess: {guess}.", guess=_GUESSES[guess]))
        words = el(".stack", guessed, el("p.stamp", saying.verdict), el("p", text))
        go_on = button(onward, self.next, style="primary", data_focus=True)
        return el(".stack", el(".game", words, picture), go_on, data_key="why", data_reveal=True)

    def draw(self) -> Node:
        saying, guess = ALL_SAYINGS[self._place], self._saved.current
        where = tr("Saying {n} of {total}", n=self._place + 1, total=len(ALL_SAYINGS))
        words = el("p.saying", saying.words, tabindex=-1, data_focus=not guess)
        guesses = [button(label, self.guess, value) for value, label in _GUESSES.items()]
        shown = el(".felt", words, data_key=saying.id, data_reveal=True)
        below = self._verdict(saying, guess) if guess else el(".tools", guesses)
        untried = not guess and not self._saved.index
        return el(".box.stack", el("p.eyebrow", where), shown, below, data_task=untried)


EXPLORERS = {"sayings": Sayings}
