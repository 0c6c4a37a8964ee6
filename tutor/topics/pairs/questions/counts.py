"""Questions on announcing counts round the table, and on when six play pica-pica."""

from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.cards import Cards
from tutor.engine.counting import SUIT_BONUS, envido_count
from tutor.engine.events import Said
from tutor.engine.hand import Hand
from tutor.engine.match import Match
from tutor.engine.rules import Rules, in_pica_pica, pica_pica_scores
from tutor.engine.view import View
from tutor.questions.model.count_announcing import SAY_COUNT
from tutor.questions.model.dealing import by_difficulty, scripted, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import YES_NO
from tutor.questions.model.shared_kinds import Announcement, counted_row
from tutor.text.messages import Message, joined, tr
from tutor.text.seats import explain_pica_pica
from tutor.topics.pairs.questions.turns import team_deal


def _standing(hands: tuple[Cards, ...], seat: int) -> str:
    """How that seat's count stands to those said before it."""
    *earlier, mine = map(envido_count, hands[: seat + 1])
    best = max(earlier)
    if min(mine, best) < SUIT_BONUS:
        return "no pair"
    if earlier.index(best) % 2 == seat % 2:
        return "partner leads"  # never asked, as many tables then just keep quiet
    if mine > best:
        return "beats"
    return "ties" if mine == best else "beats mano" if mine > earlier[0] else "loses"


def _so_far(view: View, spoken: bool) -> View:
    """The table as the learner's turn to speak comes, or just after it."""
    log = view.table.log
    turn = next(i for i, e in enumerate(log) if isinstance(e, Said) and e.seat == view.seat)
    return replace(view, table=view.table._replace(log=log[: turn + spoken], to_act=view.seat))


class TeamCount(Announcement):
    id, skill, title = "team_count", "team_play", tr("Counts round the table")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        tiers = ("beats", "loses"), ("beats", "beats mano")
        case = by_difficulty(rng, difficulty, *tiers, ("beats", "beats mano", "ties"))
        seat = rng.choice((2, 3))
        hands = until(lambda: team_deal(rng, 4), lambda hands: _standing(hands, seat) == case)
        return scripted(hands, "envido quiero", seat)

    def prompt(self, question: Question) -> Prompt:
        view, label = question.view(), tr("Your cards")
        text = tr("The counts are going round the table, and it is your turn. What do you say?")
        asked = Scene((Row(label, view.dealt),), _so_far(view, spoken=False))
        revealed = Scene((counted_row(label, view.dealt),), _so_far(view, spoken=True))
        return Prompt(text, asked, SAY_COUNT, revealed)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        if answer == str(view.count) and _standing(question.hands, view.seat) == "beats mano":
            text = tr("That beats mano's count, but not the best one said so far.")
            return Mistake("beats_only_mano", text)
        return super().diagnose(question, answer)


def _after_duels(question: Question) -> bool:
    return len(question.hands) == 2


class PicaPica(DealtKind):
    """Its cards stand for the hand just played: six hands, or the two of a duel."""

    id, skill, title = "pica_pica", "team_turns", tr("When pica-pica is played")
    depends_on = ("target",)

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        span = pica_pica_scores(rules)
        inside, edges = rng.choice(span), (span.start - 1, span.start, span.stop - 1, span.stop)
        easy = [(inside, 6), (inside, 2), (inside, 6), (1, 6)]
        middling = [(inside, 6), (inside, 2), (span.start, 6), (rules.target - 1, 6)]
        hard = [(edge, 6) for edge in edges]
        leader, seats = by_difficulty(rng, difficulty, easy, middling, hard)
        other = rng.randrange(leader + 1)
        score = rng.choice([(leader, other), (other, leader)])
        return Situation(team_deal(rng, seats), score=score)

    def prompt(self, question: Question) -> Prompt:
        mine, theirs = question.score
        table = tr("Six are playing to {target}.", target=question.rules.target)
        duels, teams = tr("The last deal was pica-pica."), tr("The last deal was played in teams.")
        last = duels if _after_duels(question) else teams
        score = tr("Your side now has {mine}, and the rivals {theirs}.", mine=mine, theirs=theirs)
        return Prompt(
            joined(table, last, score, tr("Is the next deal pica-pica?")), Scene(), YES_NO
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        last = Hand.from_cards(question.hands, question.rules, question.score)
        return ("yes" if Match((last,)).pica_pica_follows else "no",)

    def explain(self, question: Question) -> Message:
        if _after_duels(question):
            case = tr("After a pica-pica always comes a hand in teams.")
        else:
            case = tr("Here the leading side has {score}.", score=max(question.score))
        return joined(explain_pica_pica(question.rules), case)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        if _after_duels(question):
            return Mistake("two_in_a_row", tr("Pica-pica is never played twice in a row."))
        if in_pica_pica(question.rules, question.score):
            text = tr("It is due: one side has reached its start, and neither its end.")
            return Mistake("missed_pica_pica", text)
        if max(question.score) < pica_pica_scores(question.rules).start:
            return Mistake("too_early", tr("It is too early: neither side has enough points yet."))
        return Mistake("too_late", tr("It is too late: the end of a match is played in teams."))


KINDS = (TeamCount(), PicaPica())
