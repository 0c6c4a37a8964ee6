"""Questions on how often a quiero must win."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from tutor.coach.count_odds import ALL_COUNTS, hands_beaten, win_shares
from tutor.coach.match_odds import match_odds
from tutor.coach.prices import match_chances, price_of_waiting, to_accept, to_accept_falta
from tutor.engine.calls import Call
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.engine.view import View
from tutor.questions.model import dealing, shared_kinds
from tutor.questions.model.question import DealtKind, Key, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, choose_call
from tutor.text.chances import exactly, in_ten
from tutor.text.messages import Message, capital, joined, points, tr

_ANSWERS = choose_call(Call.QUIERO, Call.NO_QUIERO)


def _explain_price(view: View) -> Message:
    price = price_of_waiting(view)
    return tr(
        "No quiero costs {refuse}. Next to that, quiero leaves you {worse} worse off if you lose, "
        "and {better} better off if you win. So it breaks even if you win {times}.",
        refuse=points(price.refuse),
        worse=price.lose - price.refuse,
        better=price.win + price.refuse,
        times=exactly(to_accept(price)),
    )


def _count_chance(view: View, least: int = 0) -> float:
    wins, total = hands_beaten(view, least)
    return wins / total


class QuieroPrice(shared_kinds.ScriptedKind):
    id, skill, title = "call_price", "pricing", tr("The price of a quiero")
    asks = tr(
        "Nobody will raise, and the end of the match is far off. "
        "How often must you win for quiero to do as well as no quiero?"
    )
    scripts = (
        ("envido", "card truco", "real_envido"),
        ("card real_envido", "truco retruco", "envido envido"),
        ("card truco retruco", "truco retruco vale_cuatro", "card envido envido"),
    )
    reply = Choose(tuple((f"1/{n}", capital(exactly(Fraction(1, n)))) for n in (2, 3, 4, 6, 8)))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(to_accept(price_of_waiting(question.view()))),)

    def explain(self, question: Question) -> Message:
        return _explain_price(question.view())

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer == "1/2":
            text = tr("That would be right if refusing were free, but it never is.")
            return Mistake("refusal_is_free", text)
        if Fraction(answer) > Fraction(self.solve(question)[0]):
            return Mistake("price_too_high", tr("You asked too much: refusing is dear here."))
        return Mistake("price_too_low", tr("You asked too little: refusing is cheap here."))


class WorthAQuiero(DealtKind):
    """The rival's habit is given, so that the chance is exact."""

    id, skill, title = "worth_a_quiero", "pricing", tr("Is it worth a quiero?")
    _LEAST = (20, 22, 23)  # that the rival calls with, by difficulty
    _MARGIN = 0.08  # from the break-even chance, so that rounding to tenths cannot mislead

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        easy = "envido", "card envido"
        middling = "envido", "real_envido", "card real_envido"
        hard = "real_envido", "envido envido", "envido real_envido"
        script = dealing.by_difficulty(rng, difficulty, easy, middling, hard)
        least, accept, view = (
            self._LEAST[difficulty - 1],
            rng.random() < 0.55,
            dealing.any_view(script),
        )
        seat, needed = view.seat, float(to_accept(price_of_waiting(view)))

        def clear(chance: float) -> bool:
            return (chance - needed if accept else needed - chance) >= self._MARGIN

        shares = win_shares(seat, (count >= least for count in ALL_COUNTS))
        counts = [count for count, share in zip(ALL_COUNTS, shares, strict=True) if clear(share)]
        closest = counts[:2] if accept else counts[-2:]
        hands = dealing.until(
            lambda: dealing.counted_deal(rng, seat, rng.choice(closest), least),
            lambda hands: clear(_count_chance(Hand.from_cards(hands, rules).view(seat), least)),
        )
        return dealing.scripted(hands, script)

    def _chance(self, question: Question) -> float:
        return _count_chance(question.view(), self._LEAST[question.difficulty - 1])

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        text = tr(
            "This rival never lies, and bets like this with any count from {least} up. "
            "Against those, your {count} wins {times}. Which answer does better in points?",
            least=self._LEAST[question.difficulty - 1],
            count=view.count,
            times=in_ten(self._chance(question)),
        )
        return Prompt(text, shared_kinds.holding(view, shared_kinds.as_seated(view)), _ANSWERS)

    def solve(self, question: Question) -> tuple[str, ...]:
        needed = to_accept(price_of_waiting(question.view()))
        return (Call.QUIERO if self._chance(question) > needed else Call.NO_QUIERO,)

    def explain(self, question: Question) -> Message:
        accept = tr("You win more often than that, so accept.")
        refuse = tr("You win less often than that, so refuse.")
        verdict = accept if Call.QUIERO in self.solve(question) else refuse
        return joined(_explain_price(question.view()), verdict)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer == Call.QUIERO:
            return Mistake("envido_accepted", tr("You paid to see a count that you seldom beat."))
        if self._chance(question) < 0.5:
            text = tr("You refused because you are not the favourite, but you need not be.")
            return Mistake("needs_to_be_favourite", text)
        return Mistake("envido_refused", tr("You refused a bet that you usually win."))


class FaltaGamble(shared_kinds.KeyedKind):
    """Its answer rests on the coach's match equity, so the question keeps it in a key."""

    id, skill, title = "falta_gamble", "pricing", tr("The falta and the score")
    depends_on = ("falta",)
    _MARGIN = 0.12  # from the break-even chance, which is only the coach's estimate

    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        target, seat, ahead = rules.target, rng.randrange(2), rng.random() < 0.5
        # The easy ones are those in which the favourite accepts and the underdog refuses.
        tricky = rng.random() < (0, 0.7, 1)[difficulty - 1]
        script = "falta_envido" if seat else "card falta_envido"
        if tricky:
            counts = (21, 22, 23, 24, 25) if ahead else (7, 20, 21)
        else:
            counts = (4, 5, 6) if ahead else (26, 27, 28)

        def attempt() -> Question:
            high = rng.randint(target // 2 - 2, 2 * target // 3)
            low = rng.randrange(high - target // 3 + 1)
            score = (high, low) if ahead == (seat == 0) else (low, high)
            hands, actions, *_ = dealing.scripted(
                dealing.counted_deal(rng, seat, rng.choice(counts)), script
            )
            return Question(self.id, self.skill, difficulty, rules, hands, actions, seat, score)

        def clear(question: Question) -> bool:
            view = question.view()
            gap = _count_chance(view) - to_accept_falta(view)
            return (-gap if ahead else gap) >= self._MARGIN

        question = dealing.until(attempt, clear)
        return replace(question, key=self._key(question))

    def _key(self, question: Question) -> Key:
        view = question.view()
        chance, (won, lost, refused) = _count_chance(view), match_chances(view)
        point = match_odds(view.rules).point((view.table.lacks(0), view.table.lacks(1)))
        gain = round((chance * won + (1 - chance) * lost - refused) / point, 3)
        losses = {Call.QUIERO.value: max(-gain, 0), Call.NO_QUIERO.value: max(gain, 0)}
        return Key(f"{self.id} {question.score} {view.count}", losses, chance, 0, {}, {}, {})

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        text = tr(
            "This rival calls the falta with any cards at all, so your {count} wins {times}. "
            "Which answer gives you the better chance of the match?"
        ).given(count=view.count, times=in_ten(_count_chance(view)))
        return Prompt(
            text, shared_kinds.holding(view, shared_kinds.as_seated(view), score=True), _ANSWERS
        )

    def explain(self, question: Question) -> Message:
        view = question.view()
        if self.solve(question) == (Call.QUIERO,):
            side = tr("You are well behind, so you have little to lose.")
        else:
            side = tr("You are well ahead, so you have a lot to lose.")
        text = tr(
            "If you refuse, you win the match {refused}. At this score, quiero breaks even "
            "with a count that wins {needed}."
        ).given(refused=in_ten(match_chances(view)[2]), needed=in_ten(to_accept_falta(view)))
        return joined(side, text)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer == Call.QUIERO:
            return Mistake("gambled_a_lead", tr("You gambled a match that you were winning."))
        return Mistake("safe_when_behind", tr("You played safe in a match that you were losing."))


KINDS = (QuieroPrice(), WorthAQuiero(), FaltaGamble())
