"""Rebuilds what the coach ships with: `python -m tutor.coach.training [CHECKPOINTS]`.

It can be stopped at any time, and goes on from its checkpoints.
"""

import sys
from pathlib import Path

from tutor.coach.match_odds import SHIPPED
from tutor.coach.training.heads_up import TrainingEffort, build

if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else "checkpoints"), SHIPPED, TrainingEffort())
