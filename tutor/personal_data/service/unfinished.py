"""How much of a round would be given up by leaving it."""

from tutor.course.model.lessons import LESSONS
from tutor.engine.rules import CHOICES
from tutor.learners.event_log import Entry
from tutor.match.model.events import HAND_OVER, MATCHES
from tutor.match.model.log import parse_log
from tutor.questions.service.quizzes import ANSWER
from tutor.review.model.entered_hand import parse_story
from tutor.review.service.entered_hands import STORIES
from tutor.study.service.answer_history import RESULT
from tutor.study.service.progress import guided_name
from tutor.topics.variants.service import QUESTIONNAIRE, known_rules

_LAST_GUIDES = {guided_name(slug): len(lesson.guides) - 1 for slug, lesson in LESSONS.items()}


def _is_over(activity: str, entries: list[Entry]) -> bool:
    setup, kinds = entries[0].data, [entry.kind for entry in entries]
    if activity in MATCHES.values():
        return not parse_log(entries).sight(0).under_way
    if activity in _LAST_GUIDES:
        return HAND_OVER in kinds and setup["index"] >= _LAST_GUIDES[activity]
    if activity == STORIES:
        return parse_story(entries[-1].data).finished
    if activity == QUESTIONNAIRE:
        return len(known_rules(entries)) == len(CHOICES)
    return RESULT in kinds or kinds.count(ANSWER) == setup.get("length")


def how_far(activity: str, entries: list[Entry]) -> tuple[int, int]:
    """Which hand, where each is a round, and how many steps into it. Both are 0 once it is over."""
    setup = entries[0].data
    if _is_over(activity, entries):
        return 0, 0
    return setup.get("index") or setup.get("number", 0), len(entries) - 1
