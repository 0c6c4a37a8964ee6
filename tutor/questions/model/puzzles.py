"""Puzzles: decisions in which the coach finds one move clearly best."""

from random import Random

from tutor.art.scene import Row, Scene
from tutor.coach.analysis import Analysis
from tutor.coach.error_kinds import lapse_of
from tutor.coach.price import price_of_waiting
from tutor.coach.reasons.choosing import reasons
from tutor.coach.reasons.decision import Spot
from tutor.coach.reasons.wording import rule_of_thumb, sentences
from tutor.engine.calls import Action, Call, parse_action
from tutor.engine.cards import Card
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.questions.model.puzzle_bank import puzzles, vary
from tutor.questions.model.question import Key, Kind, Mistake, Prompt, Question
from tutor.questions.model.replies import Choose
from tutor.text.bets import call_name
from tutor.text.chances import chance
from tutor.text.messages import Message, joined, points, tr
from tutor.text.moves import suggest


def _key(question: Question) -> Key:
    assert question.key is not None
    return question.key


def stored_spot(question: Question) -> Spot:
    """The words are made afresh, from the figures that were stored."""
    key = _key(question)
    analysis = Analysis(
        basis="solved",
        values={parse_action(name): -loss for name, loss in key.losses.items()},
        frequencies={},
        point=1,
        holds={Card(name): share for name, share in key.holds.items()},
        count_wins=key.count_wins,
        card_wins={Card(name): share for name, share in key.card_wins.items()},
        hand_wins=key.hand_wins,
        refusals={parse_action(name): share for name, share in key.refusals.items()},
    )
    order = sorted(analysis.values, key=key.losses.__getitem__)  # as marked, not as ranked today
    return Spot(question.view(), analysis, order)


def _ask(view: View) -> Message:
    bets = view.table.bets
    if not bets.waiting:
        return tr("Which move is better?")
    if not (bets.contest and Call.FALTA_ENVIDO in bets.chain):
        return tr("Which answer is better?")
    price = price_of_waiting(view)  # it depends on a house rule, which a worksheet does not state
    text = tr("The falta wins you {win} or loses you {lose}.", win=price.win, lose=price.lose)
    return joined(text, tr("Which answer is better?"))


def _standing(view: View) -> Message:
    if not any(view.table.setup.score):
        return tr("It is the first hand of the match.")
    mine, theirs = view.table.lacks(view.side), view.table.lacks(1 - view.side)
    return tr("You need {mine} to win, and your rival {theirs}.", mine=points(mine), theirs=theirs)


def _label(action: Action, bets: bool) -> Message:
    if isinstance(action, Card):
        return (tr("Just play the {card}") if bets else tr("Play the {card}")).given(card=action)
    return call_name(action)


class Puzzle(Kind):
    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        return vary(rng.choice(puzzles(self.id, difficulty)), rng, rules)

    def prompt(self, question: Question) -> Prompt:
        view, menu = question.view(), [*map(parse_action, _key(question).losses)]
        if set(menu) == set(view.held):
            text = tr("Your turn. Which card is better?")
            return Prompt(text, Scene(view=view), Choose(cards=view.held))
        label = tr("Your cards, as mano") if view.seat == 0 else tr("Your cards, as pie")
        late, bets = any(question.score), isinstance(menu[-1], Call)
        return Prompt(
            joined(_standing(view) if bets else None, _ask(view)),
            Scene((Row(label, view.held),) if view.held else (), view, score=late),
            Choose(tuple((action, _label(action, bets)) for action in menu)),
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        return _key(question).answers

    def explain(self, question: Question) -> Message:
        spot = stored_spot(question)
        reason = reasons(spot)[spot.best]
        said = sentences(spot.view, reason)
        if reason.refusal is not None:  # it is what makes this bluff better than most
            text = tr("After the way your rival has played, expect a refusal {chance} of the time.")
            said.append(text.given(chance=chance(reason.refusal)))
        return joined(suggest(spot.best), *said, rule_of_thumb(reason))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        spot, made = stored_spot(question), parse_action(answer)
        found = reasons(spot)
        said = sentences(spot.view, found[spot.best])
        text = joined(*(line for line in sentences(spot.view, found[made]) if line not in said))
        return Mistake(lapse_of(spot.view.table.bets, made, spot.best), text)


class CardPuzzle(Puzzle):
    id, skill, title = "puzzle_card", "best_card", tr("Puzzle: the best card")


class EnvidoPuzzle(Puzzle):
    id, skill, title = "puzzle_envido", "envido_answers", tr("Puzzle: answering an envido")


class AnswerPuzzle(Puzzle):
    id, skill, title = "puzzle_answer", "truco_answers", tr("Puzzle: answering a truco")


class BetPuzzle(Puzzle):
    id, skill, title = "puzzle_bet", "betting", tr("Puzzle: to call or keep quiet")


class ReadPuzzle(Puzzle):
    id, skill, title = "puzzle_read", "reading", tr("Puzzle: reading the count")


class ScorePuzzle(Puzzle):
    id, skill, title = "puzzle_score", "endgame", tr("Puzzle: the end of the match")


PARDA = (CardPuzzle(),)
ENVIDO = (EnvidoPuzzle(),)
TRUCO = (AnswerPuzzle(), BetPuzzle(), ReadPuzzle(), ScorePuzzle())
KINDS = (*PARDA, *ENVIDO, *TRUCO)
