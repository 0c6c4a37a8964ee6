"""Questions on when to lie."""

from dataclasses import replace
from random import Random

from tutor.coach.odds import Odds
from tutor.coach.prices import price_of_call, to_lie
from tutor.engine.calls import Call, parse_actions
from tutor.engine.cards import LEVELS, Cards
from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.questions.model.dealing import (
    TOP_FOUR,
    by_difficulty,
    counted_hand,
    deal_for,
    shuffled,
    until,
)
from tutor.questions.model.question import DealtKind, Key, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.questions.model.shared_kinds import (
    KeyedKind,
    holding,
    lettered,
    what_each_needs,
)
from tutor.text.bets import call_name
from tutor.text.chances import exactly, in_ten
from tutor.text.messages import Message, joined, points, tr

_MIDDLING = tuple(card for level in LEVELS[6:11] for card in level)


class BestLie(DealtKind):
    """The coach calls over 3 times as often with a lone 6 or 7 as with 0 or 1, under any rules."""

    id, skill, title = "best_lie", "lying", tr("The hand to lie with")
    LIE, POOR, GOOD = (7, 6), (0, 1), (25, 26, 27, 28)

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seven, poor = self.LIE[:1], self.POOR
        tiers = [(seven, poor, poor), (self.LIE, poor, poor), (self.LIE, poor, self.GOOD)]
        hands: tuple[Cards, ...] = ()
        for counts in tiers[difficulty - 1]:
            hands += (counted_hand(rng, counts, sum(hands, ())),)
        return Situation(shuffled(rng, hands), seat=1)

    def _quiet(self, question: Question) -> list[bool]:
        return [envido_count(cards) not in self.LIE + self.GOOD for cards in question.hands]

    def prompt(self, question: Question) -> Prompt:
        if sum(self._quiet(question)) == 1:
            ask = tr("With which of these does the coach call envido least often?")
        else:
            ask = tr("With which of these does the coach most often call envido, as a lie?")
        text = joined(
            tr("First hand of the match: you are pie, and mano led without calling."), ask
        )
        return Prompt(text, *lettered(question.hands))

    def solve(self, question: Question) -> tuple[str, ...]:
        quiet = self._quiet(question)
        return ("abc"[quiet.index(sum(quiet) == 1)],)

    def explain(self, question: Question) -> Message:
        return tr(
            "The hands count {counts}. A lone 7 or 6 is the best lie: big counts need those cards, "
            "so your rival is less likely to have one. Figures and aces do not help."
        ).given(counts=tuple(map(envido_count, question.hands)))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        count = envido_count(question.hands["abc".index(answer)])
        if count in self.GOOD:
            return Mistake("envido_missed", tr("That count is good enough to call honestly."))
        if count in self.LIE:
            return Mistake("never_lies", tr("That count is poor, but it makes a good lie."))
        if count >= SUIT_BONUS:
            text = tr("Against a good rival, the coach seldom calls with so small a pair.")
            return Mistake("lied_with_a_pair", text)
        return Mistake("lied_with_the_worst", tr("The lowest count is not the best lie."))


def _lost_hand(rng: Random, seat: int, led: Cards, raised: bool = False) -> Situation:
    """The rival has led a last card that this seat cannot match. `raised`: after a truco."""
    hands, actions, *_ = until(
        lambda: deal_for(rng, (seat, 1 - seat), last=(1 - seat, rng.choice(led))),
        lambda found: found.hands[seat][2].strength < found.hands[1 - seat][2].strength,
    )
    calls = parse_actions("truco quiero") if raised else ()
    return Situation(hands, (*actions, *calls, hands[1 - seat][2]), seat)


def _lie(view: View) -> Call:
    call = view.table.bets.next_truco
    assert call is not None
    return call


def _lie_or_play(view: View, *text: Message) -> Prompt:
    card, lie = view.held[0], _lie(view)
    options = ((card, tr("Just play the {card}", card=card)), (lie, call_name(lie)))
    words = joined(tr("Your last card loses."), *text, tr("Which move is better?"))
    return Prompt(words, holding(view, tr("Your last card")), Choose(options))


class LiePays(KeyedKind):
    """The rival's habit is given, since against the coach a sound lie about breaks even."""

    id, skill, title = "lie_pays", "lying", tr("Does this lie pay?")

    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        refuses = by_difficulty(rng, difficulty, (0.1, 0.7), (0.2, 0.2, 0.4, 0.5), (0.1, 0.3))
        found = _lost_hand(rng, rng.randrange(2), _MIDDLING, raised=difficulty == 3)
        question = Question(self.id, self.skill, difficulty, rules, *found)
        view = question.view()
        lie, price = _lie(view), price_of_call(view, _lie(view))
        gain = round(refuses * price.refuse - (1 - refuses) * price.lose + price.refuse, 2)
        losses = {str(view.held[0]): max(gain, 0), lie.value: max(-gain, 0)}
        key = Key(f"{self.id} {found.hands}", losses, 0, 0, {}, {lie.value: refuses}, {})
        return replace(question, key=key)

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        text = tr("In a spot like this, your rival refuses a {call} {times}.")
        habit = text.given(call=_lie(view), times=in_ten(question.findings.refusals[_lie(view)]))
        return _lie_or_play(view, habit)

    def explain(self, question: Question) -> Message:
        view = question.view()
        price = price_of_call(view, _lie(view))
        return tr(
            "Playing the card costs {quiet}. Next to that, a lie leaves you {worse} worse off if "
            "it is accepted, and {better} better off if it is refused. So it breaks even if it "
            "works {times}.",
            quiet=points(price.refuse),
            worse=price.lose - price.refuse,
            better=2 * price.refuse,
            times=exactly(to_lie(price)),
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer in question.view().held:
            text = tr("You gave up, but this rival refuses often enough for a lie to pay.")
            return Mistake("never_lies", text)
        return Mistake("lied_to_a_caller", tr("You lied to a rival who seldom backs down."))


class LieOrNot(DealtKind):
    """Only lies that risk nothing, and lies that no attentive rival can believe."""

    id, skill, title = "lie_or_not", "lying", tr("Can this lie work?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        easy = "free", "top"
        middling = "free", "free", "top", "cornered", "cornered"
        hard = "free", "free", "cornered", "told", "told"
        case = by_difficulty(rng, difficulty, easy, middling, hard)
        seat, raised = rng.randrange(2), difficulty == 3 and rng.random() < 0.5
        lacks = [rng.randint(6, 9), rng.randint(6, 9)]
        if case == "told":
            found = until(lambda: self._announced(rng), self._is_known)
        else:
            found = _lost_hand(rng, seat, TOP_FOUR[:1] if case == "top" else _MIDDLING, raised)
        if case in ("free", "cornered"):
            lacks[seat if case == "cornered" else 1 - seat] = 1 + raised
        return found._replace(score=(rules.target - lacks[0], rules.target - lacks[1]))

    def _announced(self, rng: Random) -> Situation:
        found = _lost_hand(rng, 0, _MIDDLING)
        return found._replace(actions=(Call.ENVIDO, Call.QUIERO, *found.actions))

    def _is_known(self, found: Situation) -> bool:
        odds = Odds(found.hand().view(1))
        return envido_count(found.hands[0]) >= SUIT_BONUS and odds.hand_wins == odds.total

    def _case(self, view: View) -> str:
        table = view.table
        if table.lacks(1 - view.side) <= table.bets.stake:
            return "free"
        if table.lacks(view.side) <= table.bets.stake:
            return "cornered"
        return "told" if table.bets.chain else "top"

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        return _lie_or_play(view, what_each_needs(view))

    def solve(self, question: Question) -> tuple[str, ...]:
        view = question.view()
        return (_lie(view) if self._case(view) == "free" else view.held[0],)

    def explain(self, question: Question) -> Message:
        view = question.view()
        return {
            "free": tr(
                "If you play the card, your rival wins the match. A lie may not work, but it "
                "costs nothing more, and it is your only chance."
            ),
            "cornered": tr(
                "No quiero would hand you the match, so your rival has to accept. "
                "The lie only costs you one point more."
            ),
            "top": tr(
                "Nothing beats the {led}, and your rival knows it. "
                "The lie only costs you one point more."
            ),
            "told": tr(
                "You said {count}, and every card that fits loses to the {led}. "
                "A rival who was listening will accept."
            ),
        }[self._case(view)].given(led=view.table.tricks.current[0], count=view.count)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        case = self._case(question.view())
        if case == "free":
            return Mistake("gave_up_the_match", tr("You gave up the match without a fight."))
        if case == "cornered":
            return Mistake("ignored_score", tr("You lied to a rival who cannot afford to refuse."))
        return Mistake("bluff_in_the_open", tr("You lied to a rival who knows that they have won."))


KINDS = (BestLie(), LiePays(), LieOrNot())
