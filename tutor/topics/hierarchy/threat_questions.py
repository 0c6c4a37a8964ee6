"""A question on how many cards can still beat yours."""

from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.cards import DECK, LEVELS, Card, Cards
from tutor.engine.rules import Rules
from tutor.questions.model.dealing import by_difficulty, draw, until
from tutor.questions.model.question import (
    DealtKind,
    Mistake,
    Prompt,
    Question,
    Situation,
    match_mistake,
)
from tutor.questions.model.replies import Number
from tutor.text.cards import level_name, place
from tutor.text.messages import Message, joined, tr


class CardsAbove(DealtKind):
    id, skill, title = "cards_above", "ladder", tr("What can still beat it")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        steps = by_difficulty(rng, difficulty, [(2, 3, 4, 5)], [(3, 4, 5, 6)], [(5, 6, 7, 8)])
        card = rng.choice(LEVELS[rng.choice(steps) - 1])
        seen = until(
            lambda: draw(rng, 2 if difficulty < 3 else 4, without=(card,)),
            lambda seen: len(_above(card, seen)) == difficulty - 1,
        )
        return Situation(((card,), seen))

    def prompt(self, question: Question) -> Prompt:
        (card,), seen = question.hands
        rows = [Row(tr("Your cards"), (card, *seen))]
        if seen[2:]:
            rows = [Row(tr("Already played"), seen[1:]), Row(tr("Your cards"), (card, seen[0]))]
        text = tr("How many of the cards that you cannot see beat your {card}?", card=card)
        return Prompt(text, Scene(tuple(rows)), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        (card,), seen = question.hands
        return (str(len(_above(card, DECK)) - len(_above(card, seen))),)

    def explain(self, question: Question) -> Message:
        (card,), seen = question.hands
        levels = [level_name(level[0]) for level in LEVELS[: place(card) - 1]]
        total, gone = len(_above(card, DECK)), _above(card, seen)
        text = tr("Above the {card}: {levels}. That makes {total}.")
        less = tr("Leave out what is in sight ({cards}): {total} − {gone} = {left}.")
        sums = {"total": total, "gone": len(gone), "left": total - len(gone)}
        return joined(
            text.given(card=card, levels=levels, total=total),
            less.given(cards=gone, **sums) if gone else None,
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (card,), seen = question.hands
        equal = [other for other in LEVELS[place(card) - 1] if other not in (card, *seen)]
        in_sight = tr("You counted a card in sight, which your rival cannot be hiding.")
        ties = tr("You counted the cards on its own step, which only tie.")
        steps = tr("You counted steps, but most steps hold several cards.")
        slips = [
            (len(_above(card, DECK)), Mistake("counted_seen", in_sight)),
            (int(self.solve(question)[0]) + len(equal), Mistake("tie_is_no_win", ties)),
            (place(card) - 1, Mistake("counted_steps", steps)),
        ]
        other = tr("Go down the ladder from the top, and stop just above your card.")
        return match_mistake(answer, slips, Mistake("ladder_count", other))


def _above(card: Card, among: Cards) -> Cards:
    return tuple(other for other in among if other.strength > card.strength)


KINDS = (CardsAbove(),)
