"""Matches against bots that begin with chosen cards, and ways to play them on."""

from tutor.coach.adviser import SolvedCoach
from tutor.learners.journal import Journal
from tutor.match.model.events import MATCHES, NewDeal, Play, SayCount
from tutor.match.model.log import MatchLog
from tutor.practice.model import SoloGame, solo_start
from tutor.practice.service import SavedMatch

COACH = SolvedCoach()


def solo(hand, chair=0, seed=""):
    return SoloGame(MatchLog.open(solo_start(hand, chair, seed=seed)), COACH)


def begin_practice(learner, hand, *settings, seed=""):
    """Store a new practice match that opens with this hand."""
    match = SavedMatch(Journal(learner, MATCHES[len(hand.dealt)]), COACH, len(hand.dealt))
    match.journal.read()
    match.begin(solo_start(hand, seed=seed, settings=settings))
    return match


def deal(saved, hands):
    """Store these cards as the next deal."""
    saved.apply(NewDeal(saved.game.dealing()[0].mano, hands))


def step(game, choose):
    """The game after its next move, which `choose` picks if it is the learner's."""
    if game.log.owes_count:
        return game.after(SayCount("27"))
    return game.after(Play(game.bot_action() if game.bot_to_move else choose(game.offered())))


def bars(table):
    """The rows of a hint's ranking, by move."""
    return {row["data-key"]: row for row in table.page.select(".tt-move")}
