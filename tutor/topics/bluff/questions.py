"""Questions on when to lie, on hiding your best card, and on working out the rival's."""

from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.coach.odds import Odds
from tutor.coach.prices import price_of_call, to_lie
from tutor.engine.calls import Call, parse_actions
from tutor.engine.cards import DECK, LEVELS, Card, Cards, strength
from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.questions.model.dealing import (
    LOW_CARDS,
    TOP_FOUR,
    by_difficulty,
    counted_hand,
    deal_for,
    is_fair,
    scripted,
    shuffled,
    until,
)
from tutor.questions.model.question import DealtKind, Key, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, choose_among
from tutor.questions.model.shared_kinds import (
    KeyedKind,
    counted_row,
    holding,
    lettered,
    what_each_needs,
)
from tutor.text.bets import call_name
from tutor.text.cards import explain_count
from tutor.text.chances import exactly, in_ten
from tutor.text.messages import Message, joined, points, tr, trn
from tutor.text.tricks import explain_results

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


_PLAIN = tuple(card for level in LEVELS[5:11] for card in level)


class KeepBest(DealtKind):
    """Only leads where the marked card does at least as well whatever the rival holds."""

    id, skill, title = "keep_best", "hiding", tr("Show it or keep it?")
    asks = tr("You lead the second trick. Which card is better?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        parda = rng.random() < 0.4
        seat = 0 if parda else rng.randrange(2)

        def attempt() -> tuple[Cards, ...]:
            if parda:
                first, other = rng.sample(rng.choice(LEVELS[5:10]), 2)
                best = rng.choice(
                    by_difficulty(rng, difficulty, LEVELS[:2], LEVELS[:4], LEVELS[2:5])
                )
            else:  # the hard ones are unbeatable only because the card above is on the table
                first, best = TOP_FOUR[:2] if difficulty == 3 else (rng.choice(_PLAIN), TOP_FOUR[0])
                other = rng.choice(
                    [card for card in _PLAIN + LOW_CARDS if card.strength < first.strength]
                )
            mine = (first, *shuffled(rng, (best, rng.choice(LOW_CARDS))))
            theirs = (other, *rng.sample(DECK, 2))
            return (theirs, mine) if seat else (mine, theirs)

        return scripted(until(attempt, is_fair), "card card")

    def _after_parda(self, question: Question) -> bool:
        return question.view().table.tricks.results[0] is None

    def solve(self, question: Question) -> tuple[str, ...]:
        pick = max if self._after_parda(question) else min
        return (pick(question.view().held, key=strength),)

    def explain(self, question: Question) -> Message:
        view = question.view()
        if self._after_parda(question):
            text = tr("There may be no third, so play the {best} now.")
        else:
            text = tr(
                "No unseen card beats your {best}, so it can wait. While it is hidden, your "
                "rival may accept a truco, or even call one."
            )
        results = explain_results(view.table.tricks.results, view.side)
        return joined(results, text.given(best=max(view.held, key=strength)))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if self._after_parda(question):
            text = tr("You saved your best card for a trick that may never come.")
            return Mistake("saved_after_parda", text)
        return Mistake("showed_the_best", tr("That wins the hand, but for just one point."))


def _announced(rng: Random, results: tuple[int, int], rival: int, paired: bool) -> Situation:
    """Two tricks, after an envido in which the rival said a count that needs their last card.

    Their first two cards are of two suits, so a flor never comes into it.
    """

    def telling(found: Situation) -> bool:
        theirs, mine = found.hands[rival], found.hands[1 - rival]
        count = envido_count(theirs)
        said = rival == 0 or count > envido_count(mine)
        return said and theirs[0].suit is not theirs[1].suit and paired == (count >= SUIT_BONUS)

    hands, actions, *_ = until(lambda: deal_for(rng, results), telling)
    return Situation(hands, (Call.ENVIDO, Call.QUIERO, *actions), 1 - rival)


def _rivals_cards(question: Question) -> Cards:
    return question.hands[1 - question.seat]


def _fits(question: Question) -> list[Card]:
    """The unseen cards that would make the count that the rival said."""
    theirs = _rivals_cards(question)
    unseen = question.view().unseen
    return [c for c in unseen if envido_count((*theirs[:2], c)) == envido_count(theirs)]


class HiddenCard(DealtKind):
    id, skill, title = "hidden_card", "deducing", tr("The hidden card")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        paired = difficulty < 3 or rng.random() < 0.5
        rival = rng.randrange(2) if difficulty > 1 and paired else 0
        return until(
            lambda: _announced(rng, rng.choice([(0, 1), (1, 0)]), rival, paired),
            lambda found: difficulty > 1 or not found.hands[rival][2].is_figure,
        )

    def _options(self, question: Question) -> Cards:
        """The real card, and three that look right. They depend on nothing but the deal."""
        *shown, hidden = _rivals_cards(question)
        suits, fits = {card.suit for card in (*shown, hidden)}, _fits(question)
        misfits = [card for card in question.view().unseen if card not in fits]
        near = [card for card in misfits if card.suit in suits or card.number == hidden.number]
        start = sum(map(DECK.index, sum(question.hands, ())))
        others = [near[(start + turn * len(near) // 3) % len(near)] for turn in range(3)]
        return tuple(sorted((hidden, *others), key=DECK.index))

    def prompt(self, question: Question) -> Prompt:
        text = tr("Your rival said {count}. Which of these could be their last card?").given(
            count=envido_count(_rivals_cards(question))
        )
        scene = Scene((Row(tr("Your rival's last card"), ()),), question.view())
        return Prompt(text, scene, Choose(cards=self._options(question)))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (_rivals_cards(question)[2],)

    def explain(self, question: Question) -> Message:
        theirs = _rivals_cards(question)
        text = tr("With the {card}, it adds up.", card=theirs[2])
        return joined(text, explain_count(theirs))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        theirs = _rivals_cards(question)
        count = envido_count((*theirs[:2], Card(answer)))
        text = tr(
            "With the {card}, your rival would count {count}.", card=Card(answer), count=count
        )
        paired = count >= SUIT_BONUS
        same = paired == (envido_count(theirs) >= SUIT_BONUS)
        return Mistake("wrong_sum" if same else "extra_pair" if paired else "no_pair", text)


class CatchLiar(DealtKind):
    id, skill, title = "catch_liar", "deducing", tr("Catch the liar")
    _REPLY = choose_among(
        lie=tr("A lie: you are sure to win"),
        true=tr("No lie: you are sure to lose"),
        unsure=tr("It could be either"),
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        rival = rng.randrange(2) if difficulty > 1 else 0
        wanted = by_difficulty(rng, difficulty, ("lie", "true"), *[("lie", "true", "unsure")] * 2)

        def attempt() -> Situation:
            # On the hard ones you lost the first trick, and your last card is already down.
            results = (rival, 1 - rival) if difficulty == 3 else (1 - rival, rival)
            found = _announced(rng, results, rival, paired=True)
            led = found.hands[1 - rival][2:] if difficulty == 3 else ()
            return found._replace(actions=(*found.actions, *led, Call.TRUCO))

        def fits(found: Situation) -> bool:
            plain = found.hands[1 - rival][2] in _PLAIN  # the count must be what settles it
            return plain and self._verdict(Odds(found.view())) == wanted

        return until(attempt, fits)

    def _verdict(self, odds: Odds) -> str:
        return {odds.total: "lie", 0: "true"}.get(odds.hand_wins, "unsure")

    def prompt(self, question: Question) -> Prompt:
        scene, theirs = holding(question.view(), tr("Your last card")), _rivals_cards(question)
        text = tr("Your rival said {count}, and now calls truco with one card left. Is it a lie?")
        revealed = Scene((*scene.rows, counted_row(tr("What your rival held"), theirs)), scene.view)
        return Prompt(text.given(count=envido_count(theirs)), scene, self._REPLY, revealed)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (self._verdict(Odds(question.view())),)

    def explain(self, question: Question) -> Message:
        verdict = {
            "lie": tr("So your {card} takes the hand: never refuse."),
            "true": tr("So your {card} loses the hand."),
            "unsure": tr("Whether your {card} takes the hand depends on which it is."),
        }[self.solve(question)[0]]
        fits, count = _fits(question), envido_count(_rivals_cards(question))
        listed = trn(
            "Only one unseen card makes {count} with those two: {cards}.",
            "Only these unseen cards make {count} with those two: {cards}.",
            len(fits),
        ).given(count=count, cards=fits)
        return joined(listed, verdict.given(card=question.hands[question.seat][2]))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer == "unsure":
            return Mistake("ignored_count", tr("The count that was said settles it."))
        if self.solve(question) == ("unsure",):
            text = tr("You stopped at one card that fits, but there is another.")
            return Mistake("jumped_to_a_card", text)
        text = tr("Find the cards that fit the count, and then compare each with yours.")
        return Mistake("misread_count", text)


KINDS = (BestLie(), LiePays(), LieOrNot(), KeepBest(), HiddenCard(), CatchLiar())
