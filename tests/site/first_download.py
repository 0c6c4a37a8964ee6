"""Uses the tutor with only the libraries of the site's first download, and prints how far it got.

Usage: python -m tests.site.first_download STORE, where STORE is a device's.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from random import Random

from tutor.site.device.late_files import NotYetError

FIRST = {"babel", "fsrs", "sqlalchemy", "traitlets", "typing_extensions", "tutor", "tests"}


class OnlyTheFirst:
    def find_spec(self, name, path=None, target=None):
        if name == "numpy":
            raise NotYetError(name)
        # `zoneinfo` asks for the one that describes Python's build, which the list leaves out.
        if not (path or name in FIRST | sys.stdlib_module_names or name.startswith("_sysconfig")):
            raise ModuleNotFoundError(name)


def send(panel, act, value=""):
    before = panel.frame
    panel.receive({"act": act, "value": str(value), "step": before["step"]})
    assert not (panel.frame["fault"] or panel.frame["notice"]), panel.frame
    assert panel.frame["html"] != before["html"], f"{panel} ignored {act}"


def play_hand(table, choose):
    """To its end, or as far as the señas or a count to say. Returns whether it ended."""
    while (game := table.root.game).bot_is_due or game.offered():
        if game.bot_is_due:
            send(table, "bot")
        else:
            send(table, "play", choose(game))
    return game.log.hand_over


def main(store):
    sys.meta_path.insert(0, OnlyTheFirst())
    for name in ("anywidget", "ipywidgets"):
        sys.modules[name] = import_module(f"tutor.site.device.stand_ins.{name}")
    from tests.support.studying import right, wrong
    from tutor.course.model.lessons import LESSONS
    from tutor.course.service.notebooks import shipped_notebook
    from tutor.engine import Rules
    from tutor.learners.school import LOCAL, School
    from tutor.learners.ticket import Ticket
    from tutor.questions.model.kinds import KINDS
    from tutor.questions.model.question import DIFFICULTIES
    from tutor.site.device.open_notebook import OpenNotebook
    from tutor.site.device.pages import PATHS, DeviceHost, draw_body, respond
    from tutor.site.device.store import DeviceDatabase
    from tutor.ui.page import NotebookDocument

    school, host = School(DeviceDatabase(Path(store))), DeviceHost("https://example.org")
    ticket = Ticket(school.learner(LOCAL, zone=None))
    waits, answered, played = {}, set(), set()

    def run(name, notebook):
        opened = OpenNotebook(notebook, ticket)
        try:
            while opened.waiting:
                opened.run_cell()
        except NotYetError:
            waits[name] = opened.waiting[0][1]
        assert not opened.failed, name
        panels = [shown.panel for shown in opened._shown]
        for panel in panels:
            if 'data-act="answer"' in panel.frame["html"] and hasattr(panel.root, "round"):
                send(panel, "answer", wrong(panel.root.round.questions[0]))
                answered.add(name)
        return panels

    def visit(path):
        made = respond(host, school, path, "es")
        assert draw_body(made, "es")
        if isinstance(made, NotebookDocument):
            return run(path, made.notebook)
        assert made.status == 200, path
        return []

    for slug, chapter in LESSONS.items():
        *_, last = run(slug, shipped_notebook("es", chapter.notebook))
        if slug not in waits and play_hand(last, lambda guided: guided.planned()):
            played.add(slug)
        visit(f"/lessons/{slug}/finish")
    for kind in KINDS.values():
        for difficulty in DIFFICULTIES:
            question = kind.generate(Random(0), Rules(), difficulty)
            assert kind.grade(question, right(question)).correct
    for path in PATHS:
        if not path.startswith(("/lessons/", "/skills/")):  # a lesson's prose is drawn beforehand
            visit(path)
    (table,) = visit("/practice")
    send(table, "tutor_mode")  # which would ask the coach about each move
    if play_hand(table, lambda game: "no_quiero" if game.sight.view.pending else game.offered()[0]):
        played.add("/practice")
    visit("/")
    print(json.dumps({"waits": waits, "answered": [*answered], "played": [*played]}))


if __name__ == "__main__":
    main(sys.argv[1])
