"""What a teacher's notebook has made while the app runs it, and the cells that the app adds."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache, cached_property
from time import monotonic

from tutor.classroom.assignments.service.solution_lock import locking_path
from tutor.learners.ticket import this_ticket
from tutor.questions.model.draft import Draft, MakerError
from tutor.questions.model.question import Question
from tutor.questions.model.quiz import format_slot
from tutor.ui.panel import Panel
from tutor.widgets.attempt_places import AttemptPlaces

_SURVEY_S = 3  # for all of a notebook's functions, well within the time of one cell


def draw_variants(drafts: Sequence[Draft], seconds: float) -> list[dict[int, list[Question]]]:
    """For each quiz, those of its functions, which share the time. Raises `MakerError`."""
    share = seconds / max(1, sum(len(draft.makers) for draft in drafts))

    def until(end: float) -> Callable[[], bool]:
        return lambda: monotonic() < end

    return [
        {at: maker.variants(until(monotonic() + share)) for at, maker in draft.makers.items()}
        for draft in drafts
    ]


class ServedNotebook:
    """A kernel runs one notebook, so all its `Tutor`s share this, even those with a seed."""

    def __init__(self) -> None:
        self.lang = ""  # of its last `Tutor`
        self.drafts: list[Draft] = []
        self._activities = Counter[str]()

    def own_activity(self, name: str) -> str:
        """Two quizzes of one name are saved apart."""
        self._activities[name] += 1
        return name if self._activities[name] == 1 else f"{name}#{self._activities[name]}"

    @cached_property
    def places(self) -> AttemptPlaces | None:
        ticket = this_ticket()
        return AttemptPlaces(ticket) if ticket.attempt else None

    @cached_property
    def lock(self) -> str | None:
        """Where its own questions are to be answered, if not on this page."""
        ticket = this_ticket()
        return None if ticket.teacher else locking_path(ticket.learner, ticket.custom_lesson)

    def _counted(self) -> list[Draft]:
        """A question shown alone beside a quiz that has it counts once, in the quiz."""
        asked = [slot for draft in self.drafts if draft.name is not None for slot in draft.slots]
        return [one for one in self.drafts if one.name is not None or one.slots[0] not in asked]

    def _repr_json_(self) -> dict[str, object]:
        """The fields of a `Survey`. The server shows this as a last cell, to learn them."""
        drafts = self._counted()
        try:
            variants = draw_variants(drafts, _SURVEY_S)
        except MakerError as error:
            return {"lang": self.lang, "problem": str(error)[:400]}
        quizzes = [
            {
                "name": draft.name,
                "slots": [*map(format_slot, draft.slots)],
                "variants": [[at, [*map(asdict, questions)]] for at, questions in drawn.items()],
            }
            for draft, drawn in zip(drafts, variants, strict=True)
        ]
        return {"lang": self.lang, "quizzes": quizzes}


@cache
def this_notebook() -> ServedNotebook:
    return ServedNotebook()


def closing(lang: str) -> Panel | None:
    """The last cell of a teacher's assigned notebook."""
    notebook = this_notebook()
    return notebook.places.ending(notebook.lang or lang) if notebook.places else None
