"""What one learner can do before the site's later download, and without the server's libraries."""

import json
import subprocess
import sys

from tests.support.app.serving import ROOT
from tutor.course.model.lessons import LESSONS
from tutor.puzzles.widgets.hand_of_the_day import DAY_PATH
from tutor.site.device.store import make_empty_store


def test_only_the_coachs_charts_wait_for_numpy_and_nothing_needs_the_servers_libraries(tmp_path):
    make_empty_store(store := tmp_path / "store.sqlite3")
    command = [sys.executable, "-m", "tests.site.first_download", store]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout)
    assert report["waits"] == {
        "odds": 'tutor.explore("count_odds")',
        "bluff": 'tutor.explore("last_card_lies")',
    }
    assert set(report["answered"]) >= {*LESSONS, "/puzzles", DAY_PATH}
    assert set(report["played"]) >= {"deck", "parda", "truco", "/practice"}
