"""Rebuilds the shipped tables: `python -m tutor.coach.training [CHECKPOINTS]`.

It can be stopped at any time, and goes on from its checkpoints.
"""

import sys
from pathlib import Path

from tutor.coach.equity import TABLES
from tutor.coach.training.heads_up import Effort, build

if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else "checkpoints"), TABLES, Effort())
