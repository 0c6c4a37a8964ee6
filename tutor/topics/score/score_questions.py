"""Questions on keeping score."""

from random import Random

from tutor.art.scene import Picture, Scene
from tutor.art.tally import SQUARE, tally_picture
from tutor.engine.events import Cause, Scored
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, buenas_from
from tutor.questions.model.dealing import plain_deal, until
from tutor.questions.model.question import (
    DealtKind,
    Mistake,
    Prompt,
    Question,
    Situation,
    match_mistake,
)
from tutor.questions.model.replies import Number
from tutor.text.messages import Message, joined, tr, trn
from tutor.text.score import spoken_score
from tutor.topics.score.hands_to_score import explain_points, played_hand, uncapped


def _sticks(count: int) -> Message:
    squares, loose = divmod(count, SQUARE)
    parts = [
        trn("{n} full square", "{n} full squares", squares) if squares else None,
        trn("{n} matchstick", "{n} matchsticks", loose) if loose else None,
    ]
    return joined([part for part in parts if part])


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

    def reveal(self, question: Question) -> Scene:
        rules, score = question.rules, question.score[0]
        alt = tr("A tally: {sticks}.", sticks=_drawn(rules, score))
        return Scene(pictures=(Picture(tally_picture(score, rules.target), alt, 280),))

    def prompt(self, question: Question) -> Prompt:
        text = (
            tr("How many points does this tally show in all?"),
            tr("You are told that you have “{said}”. How many points is that in all?"),
            tr("This is your tally. How many points do you lack?"),
        )[question.difficulty - 1].given(said=spoken_score(question.rules, question.score[0]))
        target = tr("The match is to {target}.", target=question.rules.target)
        scene = Scene() if question.difficulty == 2 else self.reveal(question)
        return Prompt(joined(target, text), scene, Number())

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
        left = tr("So you lack {target} − {score} = {lacks}.")
        return joined(
            both.given(malas=malas, buenas=score - malas, score=score),
            left.given(target=rules.target, score=score, lacks=lacks)
            if question.difficulty == 3
            else None,
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        rules, score = question.rules, question.score[0]
        malas = min(score, buenas_from(rules))
        buenas, squares = score - malas, malas // SQUARE + (score - malas) // SQUARE
        only_buenas = Mistake("only_buenas", tr("You counted the buenas and left out the malas."))
        diagonal = Mistake("square_as_four", tr("You missed the matchstick across each square."))
        if question.difficulty == 3:
            has = Mistake("has_for_lacks", tr("That is what you have, not what you lack."))
            slips = [(score, has), (buenas, has), (rules.target - buenas, only_buenas)]
        elif question.difficulty == 2:
            slips = [(buenas, only_buenas)]
        else:
            slips = [(score - squares, diagonal), *[(buenas, only_buenas)] * bool(buenas)]
        other = tr("Count the malas first, and then add the buenas.")
        if not buenas:
            other = tr("Count the full squares first, and then the matchsticks left over.")
        return match_mistake(answer, slips, Mistake("tally_count", other))


class ScoreAfter(DealtKind):
    id, skill, title = "score_after", "tally", tr("Score a hand")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seat, ends = rng.randrange(2), difficulty == 3 and rng.random() < 0.5

        def attempt() -> Hand:
            score = [rng.randrange(1, rules.target - 5) for _ in range(2)]
            if ends:
                score[seat] = rules.target - rng.randint(1, 3)
            return played_hand(rng, rules, (score[0], score[1]), difficulty)

        hand = until(attempt, lambda hand: hand.points[seat])
        return Situation(hand.dealt, hand.actions, seat, hand.table.setup.score)

    def prompt(self, question: Question) -> Prompt:
        text = tr("This hand has not been scored yet. What will your score be?")
        return Prompt(text, Scene(view=question.view(), score=True), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(question.hand().table.score[question.seat]),)

    def explain(self, question: Question) -> Message:
        return explain_points(question.hand(), question.seat)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        hand, seat = question.hand(), question.seat
        before, after = question.score[seat], hand.table.score[seat]
        past = tr("That would take you past the target; you score only what you lack.")
        alone = tr("Those are this hand's points: add them to what you had.")
        slips = [
            (before + uncapped(hand)[seat], Mistake("past_target", past)),
            (hand.points[seat], Mistake("hand_points_only", alone)),
        ]
        for event in hand.table.log:
            if isinstance(event, Scored) and event.side != seat:
                text = tr("You took your rival's points too.")
                slips.append((after + event.points, Mistake("took_rivals_points", text)))
            elif isinstance(event, Scored):
                slip = Mistake("forgot_hand", tr("You left out the points for the hand."))
                if event.cause in (Cause.ENVIDO_WON, Cause.ENVIDO_REFUSED):
                    slip = Mistake("forgot_envido", tr("You left out the envido."))
                slips.append((after - event.points, slip))
        other = tr("Price the envido first and then the hand, and see who won each.")
        return match_mistake(answer, slips, Mistake("score_sum", other))


KINDS = (ReadTally(), ScoreAfter())
