"""Questions on the end of a match, where a point or two decide it."""

from random import Random

from tutor.art.scene import Scene
from tutor.coach.price import Price, price_of_mazo, price_of_waiting
from tutor.engine.calls import Call
from tutor.engine.cards import strength
from tutor.engine.counting import is_flor
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score, falta_is_match
from tutor.questions.model.dealing import by_difficulty, draw, plain_deal, scripted, shuffled, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.text.bets import explain_falta
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, joined, points, tr
from tutor.topics.score.hands_to_score import explain_points, play_out


def score_lacking(rules: Rules, seat: int, mine: int, theirs: int) -> Score:
    """The score, mano's first, at which this seat and its rival lack so much."""
    score = rules.target - mine, rules.target - theirs
    return score[::-1] if seat else score


def _hand(found: Situation, rules: Rules) -> Hand:
    return Hand.from_cards(found.hands, rules, found.score).play_all(found.actions)


class FirstThere(DealtKind):
    """One player has the envido, and the other three better cards."""

    id, skill, title = "first_there", "finishing", tr("Who gets there first")
    _REPLY = Choose(
        (("you", tr("You")), ("rival", tr("Your rival")), ("nobody", tr("Nobody, in this hand")))
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        script = by_difficulty(
            rng,
            difficulty,
            ("envido quiero",),
            ("real_envido quiero", "envido no_quiero", "envido envido quiero"),
            (
                "truco envido quiero",
                "truco envido envido no_quiero",
                "envido real_envido no_quiero",
            ),
        )

        def attempt() -> tuple[Situation, int]:
            cards = sorted(draw(rng, 6), key=strength)
            hands = shuffled(rng, (tuple(cards[:3]), tuple(cards[3:])))
            return scripted(hands, script, rng.randrange(2)), hands.index(tuple(cards[3:]))

        def fits(tried: tuple[Situation, int]) -> bool:
            found, strong = tried
            clear = found.hands[strong][0].strength > found.hands[1 - strong][-1].strength
            fair = clear and not any(map(is_flor, found.hands))
            return fair and not _hand(found, rules).points[strong]

        found, strong = until(attempt, fits)
        hand = _hand(found, rules)
        for_envido = max(1, sum(hand.points) + rng.choice((-1, 0, 0, 1, 1)))
        for_cards = self._ending(hand).points[strong] + (difficulty > 1 and rng.random() < 0.4)
        return found._replace(score=score_lacking(rules, strong, for_cards, for_envido))

    def _ending(self, hand: Hand) -> Hand:
        return play_out(hand, "quiero" if hand.table.bets.truco else "")

    def prompt(self, question: Question) -> Prompt:
        if question.hand().points[question.seat]:
            cards = tr("Your rival has the cards to take the tricks.")
        else:
            cards = tr("You have the cards to take the tricks.")
        calls = tr("Nobody will call truco.")
        if Call.TRUCO in question.actions:
            calls = tr("The truco will not be refused or raised.")
        text = joined(cards, calls, tr("Who wins the match?"))
        return Prompt(text, Scene(view=question.view(), score=True), self._REPLY)

    def solve(self, question: Question) -> tuple[str, ...]:
        table = self._ending(question.hand()).table
        if not table.match_over:
            return ("nobody",)
        return ("rival" if table.lacks(question.seat) else "you",)

    def explain(self, question: Question) -> Message:
        hand = question.hand()
        unplayed = tr("The tricks are never played.") if hand.finished else None
        return joined(explain_points(self._ending(hand), question.seat), unplayed)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        hand = question.hand()
        if hand.finished and answer != "nobody":
            text = tr("You waited for the tricks, but the envido is scored before them.")
            return Mistake("tricks_before_envido", text)
        if answer == "nobody":
            text = tr("Someone does get there: add the envido, and then the hand.")
            return Mistake("missed_the_end", text)
        if (answer == "you") == bool(hand.points[question.seat]):
            return Mistake("envido_falls_short", tr("The envido comes first, but it falls short."))
        return Mistake("hand_falls_short", tr("The hand is not worth enough to get there."))


class HandsItOver(DealtKind):
    id, skill, title = "hands_it_over", "finishing", tr("Refusing at the end")
    _REPLY = Choose(
        (
            ("both", tr("Either of them")),
            ("mazo", tr("Only folding")),
            ("neither", tr("Neither of them")),
        )
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        script = by_difficulty(
            rng,
            difficulty,
            ("truco", "envido", "envido"),
            ("truco retruco", "real_envido", "envido envido", "envido real_envido"),
            ("truco retruco vale_cuatro", "truco envido", "envido real_envido falta_envido"),
        )
        found = scripted(plain_deal(rng), script)
        view = _hand(found, rules).view(found.seat)
        fold = price_of_mazo(view)
        theirs = rng.choice((price_of_waiting(view).refuse, fold, fold + 1))
        return found._replace(score=score_lacking(rules, found.seat, rng.randint(6, 9), theirs))

    def prompt(self, question: Question) -> Prompt:
        text = tr("You think of saying no quiero, or folding. Which would lose the match at once?")
        return Prompt(text, Scene(view=question.view(), score=True), self._REPLY)

    def solve(self, question: Question) -> tuple[str, ...]:
        if question.hand().play(Call.NO_QUIERO).table.match_over:
            return ("both",)
        return ("mazo" if question.hand().play(Call.MAZO).table.match_over else "neither",)

    def explain(self, question: Question) -> Message:
        view = question.view()
        far = Hand.from_cards(question.hands).play_all(question.actions).view(question.seat)
        if view.table.bets.contest:
            text = tr("No quiero gives up {refuse}. Folding gives up the hand too: {fold} in all.")
        else:
            text = tr("No quiero gives up {refuse} and ends the hand, just as folding does.")
        return joined(
            tr("Your rival lacks {points}.", points=points(view.table.lacks(1 - view.side))),
            text.given(refuse=points(price_of_waiting(far).refuse), fold=price_of_mazo(far)),
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (right,) = self.solve(question)
        if answer == "mazo" and not question.view().table.bets.contest:
            text = tr("When only a truco waits, folding and refusing cost the same.")
            return Mistake("mazo_as_dearer", text)
        if right == "both":
            text = tr("You overlooked that the refusal alone pays all that your rival lacks.")
            return Mistake("refusal_ends_match", text)
        if answer == "both":
            text = tr("You overpriced the refusal: it leaves your rival short.")
            return Mistake("refusal_overpriced", text)
        if right == "mazo":
            text = tr("You left out one of the two: the refused envido and the hand are both paid.")
            return Mistake("mazo_envido", text)
        return Mistake("mazo_overpriced", tr("You overpriced folding: it leaves your rival short."))


def _dearer(price: Price) -> str:
    if price.lose == price.refuse:
        return "same"
    return "quiero" if price.lose > price.refuse else "no_quiero"


def weigh_refusal(price: Price) -> Message:
    if price.lose > price.refuse:
        return tr("Accepting risks more, so it depends on your cards.")
    return tr("Refusing saves you nothing, and accepting might win: do not refuse.")


class DearerAnswer(DealtKind):
    id, skill, title = "dearer_answer", "score_answers", tr("Nothing to lose")
    depends_on = ("falta",)
    _REPLY = Choose(
        (
            ("quiero", tr("Accepting and losing")),
            ("no_quiero", tr("Refusing")),
            ("same", tr("They give the same")),
        )
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        script = by_difficulty(
            rng,
            difficulty,
            ("envido", "falta_envido", "falta_envido"),
            ("envido falta_envido", "real_envido falta_envido", "truco retruco"),
            ("envido real_envido falta_envido", "envido envido falta_envido"),
        )
        found, by_answer = scripted(plain_deal(rng), script), {}
        for _ in range(8):  # one score for each answer that turns up, so that all are as likely
            lacks = rng.randint(1, 2 * difficulty), rng.randint(1, rules.target)
            mine, theirs = shuffled(rng, lacks)
            tried = found._replace(score=score_lacking(rules, found.seat, mine, theirs))
            by_answer[_dearer(price_of_waiting(_hand(tried, rules).view(found.seat)))] = tried
        return rng.choice([*by_answer.values()])

    def prompt(self, question: Question) -> Prompt:
        falta = Call.FALTA_ENVIDO in question.actions
        text = joined(
            state_rule(question.rules, "falta") if falta else None,
            tr("Which would give your rival more points?"),
        )
        return Prompt(text, Scene(view=question.view(), score=True), self._REPLY)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (_dearer(price_of_waiting(question.view())),)

    def explain(self, question: Question) -> Message:
        view, rules, score = question.view(), question.rules, question.score
        price = price_of_waiting(view)
        why = tr("Your rival lacks {points}.", points=points(view.table.lacks(1 - view.side)))
        if Call.FALTA_ENVIDO in question.actions and not falta_is_match(rules, score):
            why = explain_falta(rules, score, 1 - view.side)
        costs = tr("Refusing gives your rival {refuse}; accepting and losing, {lose}.")
        costs = costs.given(refuse=points(price.refuse), lose=price.lose)
        return joined(why, costs, weigh_refusal(price))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if answer == "quiero":
            text = tr("Accepting usually risks more, but not at this score.")
            return Mistake("ignored_score", text)
        text = tr("Work out both prices, remembering that no score passes the target.")
        return Mistake("misjudged_prices", text)


KINDS = (FirstThere(), HandsItOver(), DearerAnswer())
