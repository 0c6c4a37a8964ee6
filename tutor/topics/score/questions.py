"""Questions on keeping score, and on the end of a match, where a point or two decide it."""

from random import Random

from tutor.art.scene import Picture, Scene
from tutor.art.tally import SQUARE, tally_picture
from tutor.coach.prices import Price, price_of_mazo, price_of_waiting
from tutor.engine.calls import Call
from tutor.engine.cards import strength
from tutor.engine.counting import SUIT_BONUS, envido_count, is_flor
from tutor.engine.events import Cause, Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, Score, buenas_from, falta_is_match
from tutor.questions.model.dealing import by_difficulty, draw, plain_deal, scripted, shuffled, until
from tutor.questions.model.mistakes import MAZO_ENVIDO, PAST_TARGET, mistake_behind
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Number, choose_among
from tutor.questions.model.shared_kinds import ScriptedKind
from tutor.text.bets import explain_falta
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, joined, points, tr, trn
from tutor.text.narration import describe_score, match_state, spoken_score

_ENVIDOS = (
    ("envido quiero", "envido quiero", "envido no_quiero"),
    ("envido quiero", "real_envido quiero", "envido envido quiero", "envido real_envido no_quiero"),
    ("envido real_envido quiero", "envido envido no_quiero", "envido falta_envido no_quiero"),
)
_TRUCOS = (
    ("", "truco quiero"),
    ("truco quiero", "truco no_quiero", "mazo"),
    ("truco retruco quiero", "truco retruco no_quiero", "truco quiero mazo"),
)


def play_out(hand: Hand, script: str = "") -> Hand:
    """The hand after a script, in which "card" is the next card, and then played to its end."""
    words = iter(script.split())
    while hand.to_act is not None:
        word = next(words, "card")
        hand = hand.play(hand.held[hand.to_act][0] if word == "card" else word)
    return hand


def played_hand(rng: Random, rules: Rules, score: Score, difficulty: int) -> Hand:
    """A whole hand with an envido in it, for the learner to score."""
    envido, truco = (by_difficulty(rng, difficulty, *tiers) for tiers in (_ENVIDOS, _TRUCOS))
    first_trick = rng.choice((f"{envido} card card", f"card {envido} card"))
    hands = until(lambda: plain_deal(rng), lambda deal: min(map(envido_count, deal)) > SUIT_BONUS)
    return play_out(Hand.from_cards(hands, rules, score), f"{first_trick} {truco}")


def uncapped(hand: Hand) -> Score:
    """What each side would have won had the target been far away. Not for an accepted falta."""
    return Hand.from_cards(hand.dealt, hand.table.setup.rules).play_all(hand.actions).points


def explain_points(hand: Hand, seat: int) -> Message:
    """Each point of a finished hand, and where that leaves the match."""
    view = hand.view(seat)
    capped = tr("It was worth more, but no score passes the target.")
    cut_short = uncapped(hand) != hand.points
    scored = [describe_score(e, view.side) for e in view.table.log if isinstance(e, Scored)]
    return joined(*scored, capped if cut_short else None, match_state(view))


def _sticks(count: int) -> Message:
    squares, loose = divmod(count, SQUARE)
    full = [trn("{n} full square", "{n} full squares", squares)] if squares else []
    rest = [trn("{n} matchstick", "{n} matchsticks", loose)] if loose else []
    return joined(full + rest)


def _drawn(rules: Rules, score: int) -> Message:
    malas = buenas_from(rules)
    if score <= malas:
        return _sticks(score)
    text = tr("{malas} before the line, and {buenas} after it")
    return text.given(malas=_sticks(malas), buenas=_sticks(score - malas))


class ReadTally(DealtKind):
    """The points on a tally, then a score that is said in buenas, then what a tally lacks."""

    id, skill, title = "read_tally", "tally", tr("Read the matchsticks")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        lowest = SQUARE + 1 if difficulty == 1 else buenas_from(rules) + 1
        return Situation(plain_deal(rng), score=(rng.randrange(lowest, rules.target), 0))

    def prompt(self, question: Question) -> Prompt:
        rules, score = question.rules, question.score[0]
        text = (
            tr("How many points does this tally show in all?"),
            tr("You are told that you have “{said}”. How many points is that in all?"),
            tr("This is your tally. How many points do you lack?"),
        )[question.difficulty - 1].given(said=spoken_score(rules, score))
        text = joined(tr("The match is to {target}.", target=rules.target), text)
        alt = tr("A tally: {sticks}.", sticks=_drawn(rules, score))
        tally = Scene(pictures=(Picture(tally_picture(score, rules.target), alt, 280),))
        return Prompt(text, Scene() if question.difficulty == 2 else tally, Number(), tally)

    def solve(self, question: Question) -> tuple[str, ...]:
        lacks = question.hand().table.lacks(0)
        return (str(lacks if question.difficulty == 3 else question.score[0]),)

    def explain(self, question: Question) -> Message:
        rules, score = question.rules, question.score[0]
        malas, lacks = buenas_from(rules), rules.target - score
        if score <= malas:
            text = tr("A full square is {square}, and this tally has {sticks}: {score} in all.")
            return text.given(square=SQUARE, sticks=_sticks(score), score=score)
        both = tr("The malas are full, and the buenas come on top: {malas} + {buenas} = {score}.")
        both = both.given(malas=malas, buenas=score - malas, score=score)
        left = tr("So you lack {target} − {score} = {lacks}.", target=rules.target, score=score)
        return joined(both, left.given(lacks=lacks) if question.difficulty == 3 else None)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        rules, score = question.rules, question.score[0]
        malas = min(score, buenas_from(rules))
        buenas, squares = score - malas, malas // SQUARE + (score - malas) // SQUARE
        only_buenas = Mistake("only_buenas", tr("You counted the buenas and left out the malas."))
        diagonal = Mistake("square_as_four", tr("You missed the matchstick across each square."))
        if question.difficulty == 3:
            has = Mistake("has_for_lacks", tr("That is what you have, not what you lack."))
            mistakes = [(score, has), (buenas, has), (rules.target - buenas, only_buenas)]
        elif question.difficulty == 2:
            mistakes = [(buenas, only_buenas)]
        else:
            mistakes = [(score - squares, diagonal), *[(buenas, only_buenas)] * bool(buenas)]
        other = tr("Count the malas first, and then add the buenas.")
        if not buenas:
            other = tr("Count the full squares first, and then the matchsticks left over.")
        return mistake_behind(answer, mistakes, Mistake("tally_count", other))


class ScoreAfter(DealtKind):
    id, skill, title = "score_after", "tally", tr("Score a hand")
    asks = tr("This hand has not been scored yet. What will your score be?")
    reply = Number()
    shows_score = True

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seat, ends = rng.randrange(2), difficulty == 3 and rng.random() < 0.5

        def attempt() -> Hand:
            score = [rng.randrange(1, rules.target - 5) for _ in range(2)]
            if ends:
                score[seat] = rules.target - rng.randint(1, 3)
            return played_hand(rng, rules, (score[0], score[1]), difficulty)

        hand = until(attempt, lambda hand: hand.points[seat])
        return Situation(hand.dealt, hand.actions, seat, hand.table.setup.score)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(question.hand().table.score[question.seat]),)

    def explain(self, question: Question) -> Message:
        return explain_points(question.hand(), question.seat)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        hand, seat = question.hand(), question.seat
        before, after = question.score[seat], hand.table.score[seat]
        alone = tr("Those are this hand's points: add them to what you had.")
        mistakes = [
            (before + uncapped(hand)[seat], PAST_TARGET),
            (hand.points[seat], Mistake("hand_points_only", alone)),
        ]
        for event in hand.table.log:
            if isinstance(event, Scored) and event.side != seat:
                text = tr("You took your rival's points too.")
                mistakes.append((after + event.points, Mistake("took_rivals_points", text)))
            elif isinstance(event, Scored):
                mistake = Mistake("forgot_hand", tr("You left out the points for the hand."))
                if event.cause in (Cause.ENVIDO_WON, Cause.ENVIDO_REFUSED):
                    mistake = Mistake("forgot_envido", tr("You left out the envido."))
                mistakes.append((after - event.points, mistake))
        other = tr("Price the envido first and then the hand, and see who won each.")
        return mistake_behind(answer, mistakes, Mistake("score_sum", other))


def score_lacking(rules: Rules, seat: int, mine: int, theirs: int) -> Score:
    """The score, mano's first, at which this seat and its rival lack so much."""
    score = rules.target - mine, rules.target - theirs
    return score[::-1] if seat else score


class FirstThere(DealtKind):
    """One player has the envido, and the other three better cards."""

    id, skill, title = "first_there", "finishing", tr("Who gets there first")
    _REPLY = choose_among(you=tr("You"), rival=tr("Your rival"), nobody=tr("Nobody, in this hand"))

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        hard = (
            "truco envido quiero",
            "truco envido envido no_quiero",
            "envido real_envido no_quiero",
        )
        middling = "real_envido quiero", "envido no_quiero", "envido envido quiero"
        script = by_difficulty(rng, difficulty, ["envido quiero"], middling, hard)

        def attempt() -> tuple[Situation, int]:
            cards = sorted(draw(rng, 6), key=strength)
            hands = shuffled(rng, (tuple(cards[:3]), tuple(cards[3:])))
            return scripted(hands, script, rng.randrange(2)), hands.index(tuple(cards[3:]))

        def fits(tried: tuple[Situation, int]) -> bool:
            found, strong = tried
            clear = found.hands[strong][0].strength > found.hands[1 - strong][-1].strength
            fair = clear and not any(map(is_flor, found.hands))
            return fair and not found.hand(rules).points[strong]

        found, strong = until(attempt, fits)
        hand = found.hand(rules)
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


class HandsItOver(ScriptedKind):
    id, skill, title = "hands_it_over", "finishing", tr("Refusing at the end")
    asks = tr("You think of saying no quiero, or folding. Which would lose the match at once?")
    shows_score = True
    scripts = (
        ("truco", "envido", "envido"),
        ("truco retruco", "real_envido", "envido envido", "envido real_envido"),
        ("truco retruco vale_cuatro", "truco envido", "envido real_envido falta_envido"),
    )
    reply = choose_among(
        both=tr("Either of them"), mazo=tr("Only folding"), neither=tr("Neither of them")
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        found = super().deal(rng, rules, difficulty)
        view = found.view(rules)
        fold = price_of_mazo(view)
        theirs = rng.choice((price_of_waiting(view).refuse, fold, fold + 1))
        return found._replace(score=score_lacking(rules, found.seat, rng.randint(6, 9), theirs))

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
            return MAZO_ENVIDO
        return Mistake("mazo_overpriced", tr("You overpriced folding: it leaves your rival short."))


def _dearer(price: Price) -> str:
    if price.lose == price.refuse:
        return "same"
    return "quiero" if price.lose > price.refuse else "no_quiero"


def weigh_refusal(price: Price) -> Message:
    """Whether refusing saves anything, at this price."""
    if price.lose > price.refuse:
        return tr("Accepting risks more, so it depends on your cards.")
    return tr("Refusing saves you nothing, and accepting might win: do not refuse.")


class DearerAnswer(ScriptedKind):
    id, skill, title = "dearer_answer", "score_answers", tr("Nothing to lose")
    depends_on = ("falta",)
    scripts = (
        ("envido", "falta_envido", "falta_envido"),
        ("envido falta_envido", "real_envido falta_envido", "truco retruco"),
        ("envido real_envido falta_envido", "envido envido falta_envido"),
    )
    _REPLY = choose_among(
        quiero=tr("Accepting and losing"), no_quiero=tr("Refusing"), same=tr("They give the same")
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        found, by_answer = super().deal(rng, rules, difficulty), {}
        for _ in range(8):  # one score for each answer that turns up, so that all are as likely
            lacks = rng.randint(1, 2 * difficulty), rng.randint(1, rules.target)
            mine, theirs = shuffled(rng, lacks)
            tried = found._replace(score=score_lacking(rules, found.seat, mine, theirs))
            by_answer[_dearer(price_of_waiting(tried.view(rules)))] = tried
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


KINDS = (ReadTally(), ScoreAfter(), FirstThere(), HandsItOver(), DearerAnswer())
