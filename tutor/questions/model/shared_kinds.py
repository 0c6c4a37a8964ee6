"""What the kinds of several lessons are built on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from tutor.art.scene import Row, Scene
from tutor.engine.calls import Call
from tutor.engine.cards import Cards
from tutor.engine.counting import envido_cards
from tutor.engine.events import Cause, Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, buenas_from, falta_is_match, falta_value
from tutor.engine.stakes import chain_accepted
from tutor.engine.view import View
from tutor.questions.model.count_announcing import SON_BUENAS, grade_announcement
from tutor.questions.model.dealing import by_difficulty, plain_deal, scripted
from tutor.questions.model.mistakes import MAZO_ENVIDO, PAST_TARGET, mistake_behind
from tutor.questions.model.question import DealtKind, Kind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import YOU_OR_RIVAL, Choose, Number, Reply
from tutor.text.bets import explain_falta
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.text.narration import describe_score


def holding(view: View, label: Message | None = None, score: bool = False) -> Scene:
    """The hand so far, with the cards that the learner still holds."""
    rows = (Row(label or tr("Your cards"), view.held),) if view.held else ()
    return Scene(rows, view, score)


def as_seated(view: View) -> Message:
    """The label of the learner's cards, where it matters who is mano."""
    return tr("Your cards, as mano") if view.seat == 0 else tr("Your cards, as pie")


def counted_row(label: Message | None, cards: Cards) -> Row:
    """Three cards, with those that make their count marked."""
    return Row(label, cards, envido_cards(cards))


def what_each_needs(view: View) -> Message:
    """What each player lacks to win the match."""
    mine, theirs = view.table.lacks(view.side), view.table.lacks(1 - view.side)
    return tr("You need {mine} to win, and your rival {theirs}.", mine=points(mine), theirs=theirs)


def counting(text: Message, label: Message | None, cards: Cards, reply: Reply) -> Prompt:
    """A question about three cards, whose feedback marks those that make the count."""
    return Prompt(text, Scene((Row(label, cards),)), reply, Scene((counted_row(label, cards),)))


def against_lead(text: Message, led: Cards, mine: Cards) -> Prompt:
    """A choice of one of `mine`, or none, to beat the rival's card."""
    reply = Choose((("none", tr("None of them beats it")),), mine)
    return Prompt(text, Scene((Row(tr("Your rival played"), led),)), reply)


def lettered(hands: tuple[Cards, ...]) -> tuple[Scene, Choose]:
    """Some hands to choose among. The answer is one of "a", "b" and so on."""
    names = {letter: tr("Hand {letter}", letter=letter.upper()) for letter in "abc"[: len(hands)]}
    return Scene(tuple(map(Row, names.values(), hands))), Choose(tuple(names.items()))


def answers_call(hand: Hand, calls: tuple[Call, ...]) -> bool:
    """Whether the last action accepted or refused one of these calls."""
    *_, call, answer = None, None, *hand.actions
    return call in calls and answer in (Call.QUIERO, Call.NO_QUIERO)


class ScriptedKind(DealtKind):
    """It asks about calls, so it plays one of its scripts on any cards."""

    scripts: tuple[Sequence[str], ...]  # by difficulty
    either_seat = False  # or else the learner is to act

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        script = by_difficulty(rng, difficulty, *self.scripts)
        return scripted(plain_deal(rng), script, rng.randrange(2) if self.either_seat else None)


class BetterCount(DealtKind):
    """Who wins an accepted bet on the counts, with both hands in sight."""

    count: ClassVar[Callable[[Cards], int]]
    working: ClassVar[Callable[[Cards], Message]]

    def _rows(self, question: Question, row: Callable[[Message, Cards], Row]) -> Scene:
        seat, roles = question.seat, (tr("mano"), tr("pie"))
        theirs = row(tr("Your rival ({role})", role=roles[1 - seat]), question.hands[1 - seat])
        return Scene((theirs, row(tr("You ({role})", role=roles[seat]), question.hands[seat])))

    def prompt(self, question: Question) -> Prompt:
        return Prompt(self.asks, self._rows(question, Row), YOU_OR_RIVAL)

    def solve(self, question: Question) -> tuple[str, ...]:
        return ("you" if question.hand().points[question.seat] else "rival",)

    def explain(self, question: Question) -> Message:
        mine, theirs = question.hands[question.seat], question.hands[1 - question.seat]
        count, working = type(self).count, type(self).working
        tie = count(mine) == count(theirs)
        return joined(
            tr("You have {count}.", count=working(mine)),
            tr("Your rival has {count}.", count=working(theirs)),
            tr("The counts are equal, and a tie goes to mano.") if tie else None,
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        low, high = sorted(map(type(self).count, question.hands))
        if low == high:
            return Mistake("tie_to_pie", tr("You gave it to pie, who needs more than mano to win."))
        text = tr("You chose {low} over {high}; only the count matters here.", low=low, high=high)
        return Mistake("lower_count", text)


class Announcement(DealtKind):
    """The learner says their count, or "son buenas", and is graded as at the table."""

    def solve(self, question: Question) -> tuple[str, ...]:
        return grade_announcement(question.view(), SON_BUENAS).right_answers

    def explain(self, question: Question) -> Message:
        return grade_announcement(question.view(), SON_BUENAS).reason

    def diagnose(self, question: Question, answer: str) -> Mistake:
        mistake = grade_announcement(question.view(), answer).mistake
        assert mistake is not None
        return mistake


class FaltaKind(DealtKind):
    """What the learner scores for a falta that they have won."""

    asks = tr("You win this falta envido. How many points do you score?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        half, target = buenas_from(rules), rules.target
        tiers = (range(half + 1, target - 1), range(1, target), (half - 1, half, target - 1))
        leader = by_difficulty(rng, difficulty, *tiers)
        behind = rng.randrange(leader)
        opening = "" if difficulty < 3 else rng.choice(["envido ", "envido real_envido "])
        found = scripted(plain_deal(rng), f"{opening}falta_envido quiero")
        seat = 0 if found.hand().points[0] else 1
        mine_first = (behind, leader) if rng.random() < 0.7 else (leader, behind)
        return found._replace(seat=seat, score=mine_first[::-1] if seat else mine_first)

    def house_rule(self, rules: Rules) -> Message | None:
        """What the question says of the house rule that it depends on."""
        return state_rule(rules, "falta")

    def prompt(self, question: Question) -> Prompt:
        text = joined(self.house_rule(question.rules), self.asks)
        return Prompt(text, Scene(view=question.view(), score=True), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(question.hand().points[question.seat]),)

    def explain(self, question: Question) -> Message:
        scored = tr("You score {value}.", value=points(question.hand().points[question.seat]))
        return joined(explain_falta(question.rules, question.score, question.seat), scored)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        rules, score, seat = question.rules, question.score, question.seat
        value, chain = falta_value(rules, score, seat), question.hand().table.bets.chain
        by_leader = falta_value(replace(rules, falta="leader"), score, seat)
        by_trailer = falta_value(replace(rules, falta="trailer"), score, seat)
        leader = tr("You took what the leader lacks.")
        if falta_is_match(rules, score):
            leader = tr("You took what the leader lacks, but that is the rule for buenas.")
        added = tr("You added the earlier calls; the falta replaces them.")
        # True however they came to it, and 30 is likelier the whole game than a sum.
        if int(answer) in (value, rules.target) and score[seat] + int(answer) > rules.target:
            return PAST_TARGET
        mistakes = [
            (by_leader, Mistake("falta_by_leader", leader)),
            (by_trailer, Mistake("falta_by_trailer", tr("You took what the side behind lacks."))),
            (value + (chain_accepted(chain[:-1]) or 0), Mistake("falta_added", added)),
        ]
        other = tr("The falta has no fixed price: work it out from the score.")
        return mistake_behind(answer, mistakes, Mistake("falta_sum", other))


class MazoKind(ScriptedKind):
    """What the rival scores if the learner folds now."""

    def _awards(self, question: Question) -> list[Scored]:
        log = question.hand().play(Call.MAZO).table.log
        return [event for event in log if isinstance(event, Scored)]

    def house_rule(self, rules: Rules) -> Message | None:
        """What the question says of the house rule that it depends on."""
        return state_rule(rules, "mazo_penalty")

    def prompt(self, question: Question) -> Prompt:
        text = tr("You fold now: “me voy al mazo”. How many points does your rival score in all?")
        return Prompt(
            joined(self.house_rule(question.rules), text), holding(question.view()), Number()
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(sum(award.points for award in self._awards(question))),)

    def explain(self, question: Question) -> Message:
        return joined(
            tr("Folding refuses any call that waits, and gives up the hand at its accepted value."),
            *(describe_score(award, question.seat) for award in self._awards(question)),
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        paid = {award.cause: award.points for award in self._awards(question)}
        total, bets = sum(paid.values()), question.hand().table.bets
        mistakes = [(0, Mistake("mazo_is_free", tr("Folding is never free.")))]
        if Cause.ENVIDO_REFUSED in paid:
            mistakes += [(value, MAZO_ENVIDO) for value in paid.values()]
        if Cause.MAZO_PENALTY in paid:
            text = tr("You left out the house's extra point.")
            mistakes.append((1, Mistake("mazo_penalty", text)))
        elif not question.actions:
            text = tr("Some tables charge a point more for that; under your house rules, none.")
            mistakes.append((2, Mistake("mazo_penalty", text)))
        if bets.truco:
            text = tr("You counted a call that was never accepted.")
            mistakes.append((total + 1, Mistake("as_accepted", text)))
        if question.rules.mazo_penalty and question.actions:
            text = tr(
                "You added the house's extra point, but something was already played or said."
            )
            mistakes.append((total + 1, Mistake("mazo_penalty", text)))
        if bets.stake > 1:
            text = tr("You forgot what was already accepted; folding does not undo it.")
            mistakes.append((1, Mistake("mazo_always_one", text)))
        other = tr("You priced it wrongly: start from what had been accepted when you folded.")
        return mistake_behind(answer, mistakes, Mistake("mazo_sum", other))


class KeyedKind(Kind):
    """Its answer is stored in the question's key, since the coach may think otherwise later."""

    def solve(self, question: Question) -> tuple[str, ...]:
        return question.findings.answers
