"""Saying a count after a quiero: what the learner sees, and how their answer is graded."""

from dataclasses import replace

from tutor.engine.cards import NO_CARDS
from tutor.engine.events import Said
from tutor.engine.hand import Hand
from tutor.engine.view import View
from tutor.questions.model.mistakes import miscount
from tutor.questions.model.question import Grade, Mistake
from tutor.questions.model.replies import Number
from tutor.text.cards import explain_count, explain_flor
from tutor.text.messages import capital, joined, tr

SON_BUENAS = "son_buenas"  # as an answer, and as a step of a story


SAY_COUNT = Number(((SON_BUENAS, capital(tr("son buenas"))),))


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

    if answer == right:
        mistake = None
    elif answer == SON_BUENAS:
        mistake = Mistake("conceded", tr("“Son buenas” gives up a count that had not lost."))
    elif answer == str(view.count):
        told = tr("Right count, but saying a losing one only tells your rival what you hold.")
        mistake = Mistake("said_losing_count", told)
    elif flor:
        mistake = Mistake("miscount", tr("Your flor does not make {answer}.", answer=answer))
    else:
        mistake = miscount(view.dealt, answer)
    return Grade(answer, (right,), reason, mistake)


def before_count(hand: Hand, view: View) -> View:
    """The view of a seat that has yet to say its count: with no later counts, and no winner."""
    seat, log = view.seat, hand.table.log
    heard = next(i for i, e in enumerate(log) if isinstance(e, Said) and e.seat == seat)
    table = hand.rewind(len(hand.actions) - 1).table
    bets = table.bets._replace(contest=None)
    table = table._replace(log=log[:heard], bets=bets, to_act=seat)
    return replace(view, table=table, shown=NO_CARDS)
