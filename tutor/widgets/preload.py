"""Filling the caches once, in the process from which kernels are forked."""

from importlib import import_module
from random import Random

from tutor.coach.adviser import SolvedCoach
from tutor.coach.count_odds import draw_counting, hands_beaten, win_shares
from tutor.coach.hand_odds import hand_chance
from tutor.coach.odds import possible_hands
from tutor.engine import Hand
from tutor.learners.school import passing_learner
from tutor.text.messages import LANGUAGES, points, say
from tutor.topics.envido.explorers import hands_by_count
from tutor.widgets.explorers import named_explorers

# What the widgets import only when it is first wanted, so that the static site may go without.
_LATE = (
    "math_core",
    "numpy.random",
    "platformdirs",
    "segno",
    "tutor.multiplayer.lobby.widgets.tables_widget",
    "tutor.own_bots.widgets.running",
)


def preload() -> None:
    """Do a little of each slow thing, leaving no connection, widget or dice to be shared."""
    for name in _LATE:
        import_module(name)
    dict(named_explorers())
    hands_by_count()
    hand = Hand.from_cards(["7e 6e 4c", "5c 3o 2b"])
    hands_beaten(hand.view(0))
    draw_counting(Random(0), [0])
    hand_chance(hand.dealt[0], 0)
    win_shares(0)
    for action in ("envido", "quiero", "6e", "2b", "3o"):
        SolvedCoach().advise(hand.view(hand.to_act or 0))
        possible_hands(hand.view(0))
        hand = hand.play(action)
    for lang in LANGUAGES:
        say((points(1), 1000), lang)
    rehearsal = passing_learner("")  # SQLAlchemy builds much of itself on first use
    rehearsal.set_house_rules(rehearsal.house_rules())
    rehearsal.database.close()
