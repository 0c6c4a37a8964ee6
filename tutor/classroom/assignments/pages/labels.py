"""How pages put a mark, a student's status and an assignment's settings into words."""

from datetime import datetime

from tutor.classroom.assignments.model.assignment import AssignmentSettings, Counts, Solutions
from tutor.classroom.assignments.model.attempts import Attempt, StudentWork, WorkStatus
from tutor.classroom.assignments.model.content import AssignmentContent
from tutor.classroom.assignments.model.marks import Mark, counted_attempt, fraction_earned
from tutor.classroom.classes.model import ClassInfo, MarkScale
from tutor.text.house_rules import HOUSE_RULES
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.html import Node, el

STATUS = {
    WorkStatus.NOT_STARTED: tr("Not started"),
    WorkStatus.WORKING: tr("Working"),
    WorkStatus.STUCK: tr("Stuck"),
    WorkStatus.DONE: tr("Done"),
    WorkStatus.ABSENT: tr("Absent"),
    WorkStatus.ADDED_LATER: tr("Added after it closed"),
}
COUNTS = {Counts.BEST: tr("The best counts"), Counts.LAST: tr("The last counts")}
SOLUTIONS = {
    Solutions.AUTO: tr("Automatic"),
    Solutions.EACH: tr("After each answer"),
    Solutions.END: tr("When the attempt ends"),
    Solutions.DUE: tr("After the due time"),
    Solutions.NEVER: tr("Not shown"),
}
ANSWERS_FILE = tr("Answers for analysis (CSV)")
NONE_YET = el("p.quiet", tr("None yet."))
HANDS_MARKED = (
    tr("The mark is for the decisions, not for winning. Only the first play of each deal counts."),
    tr(
        "Each hand starts at 100%. An inaccuracy takes off 25, a mistake 50 and a blunder all of "
        "it. Moves are judged only on what could be seen."
    ),
)
HINTS_MARKED = tr(
    "A decision made after a hint earns nothing. If tutor mode stops a move, that move is the one "
    "that is marked."
)
_MARKED_BY_PAR = tr(
    "Only the first play of each deal counts. It earns full credit for as many points as the "
    "coach makes with the same cards, and half for one point less."
)


def _figure(fraction: float, scale: MarkScale) -> Message:
    number = scale.figure(fraction)
    return Message("{n}%" if scale is MarkScale.PERCENT else "{n}", {"n": number})


def mark_words(mark: Mark, scale: MarkScale) -> Message | str:
    if mark.fraction is not None:
        return _figure(mark.fraction, scale)
    return STATUS[WorkStatus.ABSENT] if mark.absent else "–"


def attempt_title(work: StudentWork, attempt: Attempt, scale: MarkScale) -> Message:
    fraction = fraction_earned(work, attempt)
    return joined(
        tr("Attempt {n}", n=attempt.number),
        None if fraction is None else tr("mark {mark}", mark=_figure(fraction, scale)),
        tr("this one counts") if work.attempts[1:] and attempt == counted_attempt(work) else None,
        by=" · ",
    )


def facts(content: AssignmentContent, settings: AssignmentSettings, room: ClassInfo) -> list[Node]:
    """Its settings, and how practice hands are marked. Anything else is plainly right or wrong."""
    lines = (*HANDS_MARKED, *[HINTS_MARKED] * settings.hints) if content.deals else ()
    marking = [el("p.fine", _MARKED_BY_PAR)] if content.has_par else [el("p", t) for t in lines]
    return [settings_list(content, settings, room), *marking]


def mark_tags(mark: Mark) -> list[Node]:
    """Flags such as “Late”. Each follows a space, or 5 with 1 hint is read out as “51 hint”."""
    tags = (
        (mark.late, "late", tr("Late")),
        (mark.unfinished, "", tr("So far")),
        (mark.by_hand, "", tr("Set by the teacher")),
        (mark.hints, "", trn("{n} hint", "{n} hints", mark.hints)),
    )
    return [el("span", " ", el(f"span.flag.{kind}", words)) for shown, kind, words in tags if shown]


def big_mark(label: Message, mark: Mark, scale: MarkScale) -> Node:
    figure = el("b.big", mark_words(mark, scale))
    return el("p.grade", el("span.label", label), figure, mark_tags(mark))


def progress_words(work: StudentWork, attempt: Attempt) -> Message:
    return tr("{n} of {total} done", n=len(attempt.results), total=work.assignment.content.size)


def content_words(content: AssignmentContent) -> Message:
    """Like "Lesson · 10 questions · 2 hands"."""
    hands = len(content.deals) + content.guides
    return joined(
        tr("Lesson") if content.lesson else None,
        trn("{n} question", "{n} questions", len(content.slots)) if content.slots else None,
        trn("{n} hand", "{n} hands", hands) if hands else None,
        by=" · ",
    )


def due_words(due_at: datetime | None, room: ClassInfo) -> Message:
    return tr("Due {when}", when=room.local(due_at)) if due_at else tr("No due time")


def _solution_words(content: AssignmentContent, settings: AssignmentSettings) -> Message:
    if settings.solutions is not Solutions.AUTO:
        return SOLUTIONS[settings.solutions]
    own = [slot.own for slot in content.slots]
    if not (settings.exam or any(own)):
        return SOLUTIONS[Solutions.EACH]
    closes = settings.due_at and not settings.late_work
    if settings.exam or all(own):
        return tr("Once it has closed for everyone") if closes else tr("Once the teacher closes it")
    due = tr("After each answer; for the teacher's own questions, once it has closed for everyone")
    manual = tr("After each answer; for the teacher's own questions, once the teacher closes it")
    return due if closes else manual


def settings_list(
    content: AssignmentContent, settings: AssignmentSettings, room: ClassInfo
) -> Node:
    """An assignment's settings, with the house rules that differ from the usual ones."""
    late = tr("late work is taken") if settings.late_work else None
    counts = COUNTS[settings.counts] if settings.attempts > 1 else None
    lines: list[tuple[Message, object]] = [
        (tr("Opens"), settings.opens_at and room.local(settings.opens_at)),
        (tr("Due"), settings.due_at and joined(room.local(settings.due_at), late, by="; ")),
        (tr("Time limit"), settings.minutes and trn("{n} minute", "{n} minutes", settings.minutes)),
        (tr("Attempts"), content.is_quiz and joined(settings.attempts, counts, by=" · ")),
        (tr("Hints"), tr("Yes") if settings.hints else tr("No")),
        (tr("Solutions"), content.slots and _solution_words(content, settings)),
        (tr("Exam"), settings.exam and tr("Lessons and hints are closed during the attempt")),
    ]
    unusual = (rule for rule in HOUSE_RULES.values() if not rule.is_usual(content.rules))
    lines += [(rule.label, rule.chosen(content.rules).label) for rule in unusual]
    return el("dl.facts", [el("", el("dt", name), el("dd", text)) for name, text in lines if text])
