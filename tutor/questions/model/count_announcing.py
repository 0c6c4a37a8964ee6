"""Saying a count after a quiero: what the learner sees, and how their answer is graded."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from tutor.engine.cards import Cards
from tutor.engine.counting import SUIT_BONUS, envido_cards, envido_count
from tutor.engine.events import Said
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.questions.model.question import Grade, Mistake, match_mistake
from tutor.questions.model.replies import Number
from tutor.text.cards import FIGURES, explain_count, explain_flor
from tutor.text.messages import capital, joined, tr

SON_BUENAS = "son_buenas"  # as an answer, and as a step of a story


SAY_COUNT = Number(((SON_BUENAS, capital(tr("son buenas"))),))


def _slips(cards: Cards) -> Iterator[tuple[int, Mistake]]:
    """The wrong counts that common misconceptions give, likeliest first."""
    used, count = envido_cards(cards), envido_count(cards)
    paired = len(used) == 2
    groups = [g for g in combinations(cards, len(used)) if g[0].suit is g[-1].suit]
    bonus = SUIT_BONUS if paired else 0
    for group in groups:
        figures = [card for card in group if card.is_figure]
        if figures:
            figure = FIGURES[figures[0].number]
            slip = tr("You counted the {figure} as {value}; figures are 0.", figure=figure)
            if figure == FIGURES[10]:  # the only feminine one
                slip = tr("You counted the sota as {value}; figures are 0.")
            as_printed = bonus + sum(card.number for card in group)
            yield as_printed, Mistake("figure_value", slip.given(value=figures[0].number))
            as_ten = bonus + sum(min(card.number, 10) for card in group)
            yield as_ten, Mistake("figure_value", slip.given(value=10))
    total = sum(card.pips for card in cards)
    if paired:
        yield count - bonus, Mistake("forgot_twenty", tr("You forgot the 20 for two of a suit."))
        yield bonus + total, Mistake("added_three", tr("You added all three cards; two at most."))
        for pair in combinations(cards, 2):
            text = tr("You paired the {a} with the {b}; take the best two of one suit.")
            value = bonus + pair[0].pips + pair[1].pips
            yield value, Mistake("wrong_pair", text.given(a=pair[0], b=pair[1]))
        text = tr("You took the highest card alone, but two of a suit always count more.")
        yield max(card.pips for card in cards), Mistake("missed_pair", text)
    else:
        sums = [total, *(a.pips + b.pips for a, b in combinations(cards, 2))]
        text = tr("You added 20, but that takes two cards of one suit.")
        for value in (count, *sums):
            yield SUIT_BONUS + value, Mistake("twenty_without_pair", text)
        for card in cards:
            text = tr("You took the {card}, but another card counts more for envido.", card=card)
            yield card.pips, Mistake("wrong_single", text)
        for value in sums:
            yield value, Mistake("added_suits", tr("You added cards of different suits."))


def miscount(cards: Cards, answer: str) -> Mistake:
    if int(answer) in range(8) or int(answer) in range(SUIT_BONUS, 34):
        text = tr("These cards do not make {answer}. Look at the suits first, then add.")
    else:
        text = tr("No hand counts {answer}: envido runs from 0 to 7, or from 20 to 33.")
    return match_mistake(answer, _slips(cards), Mistake("miscount", text.given(answer=answer)))


def grade_announcement(view: View, text: str) -> Grade:
    """Check what the learner says after a quiero against what the engine had this seat say."""
    answer, log = SAY_COUNT.parse(text), view.table.log
    said = [event for event in log if isinstance(event, Said)]
    mine = next(event for event in said if event.seat == view.seat)
    right = SON_BUENAS if mine.count is None else str(mine.count)
    before = [event for event in said[: said.index(mine)] if event.count is not None]
    flor, heard = view.table.bets.flor, before[-1].count if before else None
    if not before:
        rule = tr("Mano speaks first, and always says the count.")
        if view.seat:
            rule = tr("The flor nearest mano speaks first, and always says the count.")
    elif mine.count is not None:
        rule = tr("That beats {heard}, so you say it.", heard=heard)
    elif view.count == heard and view.partners:
        tied = tr(
            "That only ties {heard}, and a tie goes to the player nearest mano: “son buenas”."
        )
        rule = tied.given(heard=heard)
    elif view.count == heard:
        rule = tr("That only ties {heard}, and a tie goes to mano: “son buenas”.", heard=heard)
    else:
        rule = tr("That does not beat {heard}, so you say “son buenas”.", heard=heard)
    reason = joined((explain_flor if flor else explain_count)(view.dealt), rule)

    mistake = None
    if answer == right:
        pass
    elif answer == SON_BUENAS:
        mistake = Mistake("conceded", tr("“Son buenas” gives up a count that had not lost."))
    elif answer == str(view.count):
        slip = tr("Right count, but saying a losing one only tells your rival what you hold.")
        mistake = Mistake("said_losing_count", slip)
    elif flor:
        mistake = Mistake("miscount", tr("Your flor does not make {answer}.", answer=answer))
    else:
        mistake = miscount(view.dealt, answer)
    return Grade(answer, (right,), reason, mistake)


def before_count(hand: Hand, view: View) -> View:
    """The engine has settled the envido, so this hides the later counts and who won."""
    seat, log = view.seat, hand.table.log
    heard = next(i for i, e in enumerate(log) if isinstance(e, Said) and e.seat == seat)
    table = hand.rewind(len(hand.actions) - 1).table
    bets = table.bets._replace(contest=None)
    return replace(view, table=table._replace(log=log[:heard], bets=bets, to_act=seat), shown=())
