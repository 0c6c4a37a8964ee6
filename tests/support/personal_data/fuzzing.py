"""Seeded changes to real progress files, and opening whatever pages read what was changed."""

from collections import defaultdict
from copy import deepcopy
from functools import partial

from tests.support.driving import Driver
from tests.support.personal_data.files import opened, saved, wander
from tests.support.review_pages import wait
from tests.support.reviewing import COACH, finish
from tutor.home.record import read_record
from tutor.home.uncounted_hands import CatchingUp
from tutor.learners.learner import set_table_size
from tutor.multiplayer.chips.service import collect
from tutor.questions.model.kinds import KINDS
from tutor.review.service.game_history import read_game_history
from tutor.review.widgets.reviewer import GameReviewer
from tutor.study.widgets.mastery_map import mastery_map
from tutor.ui.html import to_html
from tutor.widgets import Tutor

MARKUP = "<img src=x id=injected>{0}{p0.x}$\\frac$"
_ODD = [None, True, 0, -1, 1, 2, 3, 7, 39, 10**30, 0.5, 1e308, float("nan"), "", "1e", MARKUP]
_ODD += ["\0", "\ud800", [], {}, [[]], ["1e"]]
_WIDGETS = {
    "daily": Tutor.daily,
    "exam": Tutor.exam,
    "placement": Tutor.placement,
    "puzzles": Tutor.puzzles,
    "rush": Tutor.rush,
    "stories": Tutor.ask,
    "dilemma": Tutor.dilemma,
    "hand_of_the_day": Tutor.hand_of_the_day,
    **dict.fromkeys(("review", "learnt"), Tutor.review),
    **{name: partial(Tutor.explore, name=name) for name in ("scorekeeper", "questionnaire")},
    "sayings": lambda tutor: tutor.explore("sayings"),
}


def _places(value, name=""):
    """Each container in some data, with a key of it and the name of the field that it is in."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        field = key if isinstance(key, str) else f"{name}[]"
        yield value, key, field
        yield from _places(value[key], field)


class Mutator:
    """Most changes put in a value that the same field has elsewhere, so that many are accepted."""

    def __init__(self, rows):
        self.by_activity, self.values = defaultdict(list), defaultdict(list)
        for row in rows:
            self.by_activity[row[0]].append(row)
            for holder, key, field in _places(row[3]):
                self.values[field].append(holder[key])
        self.areas = defaultdict(list)
        for name in self.by_activity:
            self.areas[name.partition("/")[0]].append(name)

    def changed(self, rng):
        """An activity and the rows of a file, in which it stops anywhere and is then changed."""
        area = rng.choice([*self.areas, "review", "practice", "drill", "drill"])
        activity = rng.choice(self.areas[area])
        rows = self.by_activity[activity]
        rows = rows if area == "review" else rows[: rng.randint(1, len(rows))]
        rows = deepcopy(rows[max(at for at, row in enumerate(rows) if row[1] == "start") :])
        for _ in range(rng.choice([1, 1, 2, 3])):
            self._change(rows, rng)
        if area in ("review", "learnt"):  # with the games that they are of
            others = (*self.areas["practice"], *self.areas["stories"], *self.areas["review"])
            rows += (row for name in others if name != activity for row in self.by_activity[name])
        return activity, rows

    def _change(self, rows, rng):
        at = rng.choice([0, -1, max(-2, -len(rows)), rng.randrange(len(rows))])
        places, how = [*_places(rows[at][3])], rng.random()
        if how < 0.1 or not places:
            moved = rows.pop(at) if len(rows) > 1 and rng.random() < 0.7 else deepcopy(rows[at])
            if rng.random() < 0.7:
                rows.insert(rng.randint(1, len(rows)), moved)
            return
        field = rng.choice(sorted({field for _, _, field in places}))
        holder, key, _ = rng.choice([place for place in places if place[2] == field])
        if how < 0.2:
            del holder[key]
        elif how < 0.3 and isinstance(holder, list):
            holder.append(deepcopy(rng.choice(self.values[field] or _ODD)))
        else:
            holder[key] = deepcopy(rng.choice((how > 0.5 and self.values[field]) or _ODD))


def _widget_of(activity):
    area, _, name = activity.partition("/")
    if area == "drill" and KINDS.keys() >= {*name.split("+")}:
        return lambda tutor: tutor.drill(*name.split("+"))
    if area in ("quiz", "guided", "skill") and "/" not in name:
        return lambda tutor: getattr(tutor, area)(name)
    return _WIDGETS.get(area, Tutor.practice)


def open_pages(school, name, activity, rng):
    """Draws the home page's figures and the activity, carries on in it, and saves."""
    learner = school.learner(name)
    if activity in ("practice/4", "practice/6"):
        set_table_size(learner, int(activity[-1]))
    page = opened(school, name, _widget_of(activity))
    pages = [page]
    if activity.startswith(("practice", "stories")):
        pages.append(opened(school, name, Tutor.review))
    if activity.startswith("review/"):
        finish(CatchingUp(learner, COACH))
        for game in (game for game in read_game_history(learner).games if activity in game.hands):
            pages.append(wait(Driver(GameReviewer(page.root.context, game))))
    for each in pages:
        for _ in range(4):
            assert not each.widget.frame["fault"] and not each.page.select("#injected")
            wander(each, rng, 1)
    collect(learner)
    saved(learner)
    assert "<img" not in to_html(mastery_map(read_record(learner).state, 0), "es")
