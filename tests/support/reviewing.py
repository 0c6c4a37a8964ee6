"""Hands whose verdicts are beyond doubt, and ways to have played them."""

from tests.support.matches import begin_practice
from tests.support.playing import played
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.model.deals import Deal
from tutor.classroom.assignments.service.attempts import HANDS, AssignedDeals, assigned_name
from tutor.coach.adviser import SolvedCoach
from tutor.engine import Rules
from tutor.learners import event_log
from tutor.match.model.events import Hint, Play, Replay, Signal, TakeBack, ThinkAgain
from tutor.match.model.played_hand import PlayedHand
from tutor.review.model.judged_hand import judge_decision, review_of

COACH = SolvedCoach()
UNBEATABLE = ("1e 1b 7e", "4c 5o 6b")  # mano's cards, and pie's
SOUND = "1e 4c truco quiero 1b 5o"
REFUSED = "1e truco no_quiero"  # mano gives up a hand that cannot be lost
DEAL = AssignmentContent(Rules(), deals=(Deal(played("", UNBEATABLE), 0, "dice", 2),))


def reviewed(actions, hands=UNBEATABLE, seat=0, help_given=None, **rules):
    play = PlayedHand(played(actions, hands, **rules), seat, help_given or {})
    return review_of(play, [judge_decision(COACH, play, at) for at in play.turns])


def play(saved, actions):
    """Every seat's moves. A word with a colon is another event of the learner's, like hint:3."""
    others = {
        "take_back": TakeBack(),
        "replay": Replay(),
        "think": ThinkAgain(),
        "signs": Signal(saved.game.chair, ()),
    }
    for word in actions.split():
        kind, _, value = word.rpartition(":")
        if kind == "hint":
            saved.apply(Hint(saved.game.chair, int(value)))
        else:
            saved.apply(others[kind] if kind else Play(value))


def practise(learner, actions, hands=UNBEATABLE):
    """A new match that opens with these cards."""
    match = begin_practice(learner, played("", hands))
    play(match, actions)
    return match


def do_deal(group, student, assignment, actions):
    deals = AssignedDeals(group.journal(student, assignment, HANDS), COACH)
    deals.load(Rules())
    play(deals, actions)


def forget_reviews(group, assignment):
    """As the first release left a hand whose page was closed before it was judged."""
    with group.school.database.writing() as connection:
        owners = [student.id for student in group.students]
        event_log.remove_activities(connection, owners, assigned_name(assignment.id, 1, 0))


def finish(judging):
    while judging.left:
        judging.advance()
    return judging.reviews
