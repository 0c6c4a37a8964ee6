"""Questions on how good a count, a hand or a last card is."""

from functools import lru_cache
from random import Random

from tutor.coach.count_odds import hands_beaten
from tutor.coach.hand_odds import hand_chance
from tutor.engine.cards import DECK, LEVELS, Card, Cards, strength
from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.engine.rules import Rules
from tutor.engine.tricks import judge_hand
from tutor.engine.view import View
from tutor.questions.model import dealing, shared_kinds
from tutor.questions.model.mistakes import mistake_behind
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, Number
from tutor.text.cards import explain_count
from tutor.text.chances import in_ten, tenths
from tutor.text.messages import Message, capital, joined, tr, trn
from tutor.text.tricks import explain_results

_APART = 3  # tenths between the options


class CountChance(DealtKind):
    id, skill, title = "count_chance", "chances", tr("How good is this count?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        tiers = ((1, 3, 4, 29, 31, 33), (5, 6, 25, 26, 27, 28), (7, 20, 21, 22, 23, 24))
        count = dealing.by_difficulty(rng, difficulty, *tiers)
        seat = rng.randrange(2)
        return Situation(dealing.counted_deal(rng, seat, count), seat=seat)

    def _tenths(self, question: Question) -> int:
        wins, total = hands_beaten(question.view())
        return tenths(wins / total)

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        ends = {0: tr("Hardly ever"), 10: tr("Nearly always")}
        options = tuple(
            (str(n), ends.get(n) or capital(in_ten(n / 10)))
            for n in range(self._tenths(question) % _APART, 11, _APART)
        )
        text = tr("Your rival could hold anything. About how often does your count win the envido?")
        return shared_kinds.counting(text, shared_kinds.as_seated(view), view.held, Choose(options))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(self._tenths(question)),)

    def explain(self, question: Question) -> Message:
        view = question.view()
        wins, total = hands_beaten(view)
        text = tr(
            "That wins {times}: against {wins} of the {total} hands that your rival could hold."
        ).given(times=in_ten(wins / total), wins=wins, total=total)
        return joined(explain_count(view.dealt), text)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if int(answer) > self._tenths(question):
            return Mistake("count_overrated", tr("You trusted this count too much."))
        if question.view().count <= SUIT_BONUS + 4:
            text = tr("Remember that 4 hands in 10 have no two cards of a suit.")
            return Mistake("forgot_no_pair", text)
        return Mistake("count_underrated", tr("This count is better than you thought."))


def _chance(cards: Cards) -> float:
    return (hand_chance(cards, 0) + hand_chance(cards, 1)) / 2


class StrongerHand(DealtKind):
    """By exact face-up odds, at least 15 in 100 apart from either seat."""

    id, skill, title = "stronger_hand", "chances", tr("Which hand is stronger?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        def lone_star() -> tuple[Cards, ...]:
            star = (rng.choice(dealing.TOP_FOUR), *rng.sample(dealing.LOW_CARDS, 2))
            return dealing.shuffled(rng, star), dealing.draw(
                rng, 3, (*dealing.TOP_FOUR, *dealing.LOW_CARDS)
            )

        def clear(hands: tuple[Cards, ...]) -> bool:
            gaps = [hand_chance(hands[1], seat) - hand_chance(hands[0], seat) for seat in (0, 1)]
            return min(gaps) >= 0.4 if difficulty == 1 else 0.15 <= min(gaps) < 0.4

        tricky = rng.random() < (0, 0.4, 0.8)[difficulty - 1]
        hands = dealing.until(lone_star if tricky else lambda: dealing.plain_deal(rng), clear)
        return Situation(dealing.shuffled(rng, hands))

    def prompt(self, question: Question) -> Prompt:
        text = tr("Forget the envido. Which of these hands wins the tricks more often?")
        return Prompt(text, *shared_kinds.lettered(question.hands))

    def solve(self, question: Question) -> tuple[str, ...]:
        first, second = map(_chance, question.hands)
        return ("a" if first > second else "b",)

    def explain(self, question: Question) -> Message:
        first, second = (in_ten(_chance(cards)) for cards in question.hands)
        return tr(
            "Against every possible rival, cards face up, hand A wins {first} and hand B {second}."
        ).given(first=first, second=second)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        worse, better = sorted(question.hands, key=_chance)
        if max(map(strength, worse)) > max(map(strength, better)):
            text = tr("You went by the best card, but it takes only one trick, and you need two.")
            return Mistake("one_big_card", text)
        if envido_count(worse) > max(envido_count(better), SUIT_BONUS + 5):
            text = tr("That hand has the better count, which is no help in the tricks.")
            return Mistake("count_for_cards", text)
        return Mistake("hand_misjudged", tr("Compare the best two cards of each hand."))


@lru_cache(maxsize=16)  # an export grades every number against one question
def _dangers(view: View) -> Cards:
    """The cards of the whole deck with which the rival would take the last trick and the hand."""
    tricks, mine = view.table.tricks, view.held[0]

    def wins(theirs: Card) -> bool:
        first, second = (mine, theirs) if tricks.due == view.seat else (theirs, mine)
        verdict = judge_hand(tricks.after(first).after(second).results)
        return verdict is not None and verdict.side != view.side

    return tuple(card for card in DECK if card != mine and wins(card))


def _feared(view: View) -> int:
    return len({*_dangers(view)} & {*view.unseen})


class CardsToFear(DealtKind):
    id, skill, title = "cards_to_fear", "chances", tr("The cards to fear")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seat = rng.randrange(2)
        won, lost = (seat, 1 - seat), (1 - seat, seat)
        tiers = ([won], [won, lost], [won, lost, lost, (None, None)])
        results = dealing.by_difficulty(rng, difficulty, *tiers)
        level = dealing.by_difficulty(rng, difficulty, LEVELS[1:5], LEVELS[4:6], LEVELS[4:8])
        return dealing.deal_for(rng, results, last=(seat, rng.choice(level)))._replace(seat=seat)

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        text = tr(
            "Your rival's last card is one of the {unseen} that you have not seen. "
            "How many of them would take the hand from you?"
        ).given(unseen=len(view.unseen))
        return Prompt(text, shared_kinds.holding(view, tr("Your last card")), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(_feared(question.view())),)

    def explain(self, question: Question) -> Message:
        view = question.view()
        feared, unseen = _feared(view), len(view.unseen)
        gone = len(_dangers(view)) - feared
        results = view.table.tricks.results
        tie = tr("If that one ties too, mano wins.") if results[0] is None else None
        deck = trn(
            "The deck has {n} card that would do it.",
            "The deck has {n} cards that would do it.",
            feared + gone,
        )
        less = tr("Cross off the {gone} on the table, and that leaves {left}.", gone=gone)
        wins = tr("Against any unseen card at all, you win {times}.")
        left = less.given(left=feared) if gone else None
        odds = wins.given(times=in_ten(1 - feared / unseen))
        return joined(explain_results(results, view.side), tie, deck, left, odds)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        mine = view.held[0].strength
        above = sum(card.strength > mine for card in view.unseen)
        level = sum(card.strength == mine for card in view.unseen)
        seen = tr("You counted cards that are already on the table.")
        mistakes = [
            (len(_dangers(view)), Mistake("counted_seen", seen)),
            (above, Mistake("forgot_ties", tr("Here a tie loses, so the equal cards count too."))),
            (above + level, Mistake("feared_ties", tr("Here a tie is good enough for you."))),
        ]
        other = tr("Go down the ladder from the top, and count what is still unseen.")
        return mistake_behind(answer, mistakes, Mistake("miscounted_cards", other))


KINDS = (CountChance(), StrongerHand(), CardsToFear())
