"""The final exam: the same number of questions on every lesson."""

from random import Random

from tutor.course.model.chapter import Chapter
from tutor.course.model.lessons import kinds_asked, lessons_asked
from tutor.engine.cards import parse_cards
from tutor.engine.rules import Rules
from tutor.questions.model.quiz import Drawn, Slot, fill_slots
from tutor.text.messages import tr

EXAM_TITLE = tr("Final exam")
EXAM_COVER = parse_cards("7e 1e 1b")
PASS_MARK = 80  # per cent
_DIFFICULTIES = (2, 2, 3)  # of each lesson's questions


def exam_length(with_flor: bool) -> int:
    """The number of its questions."""
    return len(lessons_asked(with_flor)) * len(_DIFFICULTIES)


def needed_to_pass(questions: int) -> int:
    """The right answers with which an exam of this length is passed."""
    return -(-questions * PASS_MARK // 100)


def _slots(chapter: Chapter, rng: Random) -> list[Slot]:
    """No skill comes twice while another is left out, and likewise no kind."""
    kinds = kinds_asked(chapter)
    rng.shuffle(kinds)
    turn = {k.id: [o.skill for o in kinds[:i]].count(k.skill) for i, k in enumerate(kinds)}
    ids = sorted(turn, key=turn.__getitem__)
    return [Slot(ids[i % len(ids)], level) for i, level in enumerate(_DIFFICULTIES)]


def exam_round(seed: str, rules: Rules, with_flor: bool) -> list[Drawn]:
    """One learner's exam, with kinds and cards of their own."""
    rng = Random(seed)
    return [
        Drawn(question, lesson=chapter.slug)
        for chapter in lessons_asked(with_flor)
        for question in fill_slots(_slots(chapter, rng), f"{seed}/{chapter.slug}", rules)
    ]


def exam_slots(rules: Rules) -> tuple[Slot, ...]:
    """The exam that a teacher assigns: the same kinds for the whole class."""
    rng = Random("exam")
    return tuple(slot for lesson in lessons_asked(rules.flor) for slot in _slots(lesson, rng))
