"""How far a learner is through the questions that set their house rules."""

from tutor.learners.event_log import Entry
from tutor.learners.journal import Journal

QUESTIONNAIRE = "questionnaire/variants"
_REPLY, _BACK = "reply", "back"


def known_rules(entries: list[Entry]) -> dict[str, bool]:
    """For each house rule that was asked about, whether the learner knew the answer."""
    found: dict[str, bool] = {}
    for kind, data in entries:
        if kind == _REPLY:
            found[data["rule"]] = data["known"]
        elif kind == _BACK:
            found.popitem()
    return found


class SavedReplies:
    """Which of the questions the learner has answered, or passed over."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    @property
    def known(self) -> dict[str, bool]:
        return known_rules(self.journal.entries)

    def reply(self, rule: str, known: bool) -> None:
        self.journal.add(Entry(_REPLY, {"rule": rule, "known": known}))

    def go_back(self) -> None:
        self.journal.add(Entry(_BACK, {}))

    def restart(self) -> None:
        self.journal.start({})
