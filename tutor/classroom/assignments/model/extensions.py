"""What becomes of an attempt when its times change, and why an extension would do nothing."""

from dataclasses import replace
from datetime import timedelta

from tutor.classroom.assignments.model.attempts import Adjustment, StudentWork
from tutor.classroom.assignments.model.marks import mark_of
from tutor.text.messages import Message, tr

_NOTICE = timedelta(minutes=1)  # the least that a shortened limit leaves of an attempt under way


def carried_over(before: StudentWork, after: StudentWork, reopen: bool = False) -> StudentWork:
    """`after`, with its last attempt's clock set so that the change takes nobody's time unawares.

    One that time had cut short runs on from where it stopped, and with `reopen` so does one that
    was handed in unfinished. A new limit counts from now, and a shorter one leaves a minute.
    """
    last = before.incomplete
    if last is None or (last.finished_at and not reopen):
        return after
    stopped, paused = before.ended_at(last), timedelta(seconds=last.paused_s)
    if after.minutes:
        old, new = timedelta(minutes=before.minutes or 0), timedelta(minutes=after.minutes)
        used = min(old, (stopped or after.now) - last.started_at - paused)
        if not stopped:
            used = min(used, new - min(old - used, _NOTICE))
        paused = after.now - last.started_at - used
    resumed = last._replace(finished_at=None, paused_s=paused.total_seconds())
    carried = replace(after, attempts=[*after.attempts[:-1], resumed])
    return carried if carried.under_way else after


def _later(old: Adjustment, new: Adjustment) -> bool:
    return new.due_at is not None and (old.due_at is None or new.due_at > old.due_at)


def _more(old: int | None, new: int | None) -> bool:
    return (new or 0) > (old or 0)


def _same(old: Adjustment, new: Adjustment) -> bool:
    return [given or None for given in old] == [given or None for given in new]


def reopens(old: Adjustment, new: Adjustment) -> bool:
    """Whether it reopens an attempt: more time does, and so does saving it as it stands."""
    return _same(old, new) or _later(old, new) or _more(old.minutes, new.minutes)


def why_useless(before: StudentWork, after: StudentWork) -> Message | None:
    """Why an extension is refused. None if it gives something, or is one being taken back."""
    old, new = before.adjustment, after.adjustment
    if new.due_at and new.due_at != old.due_at:
        if not after.settings.due_at or new.due_at <= after.settings.due_at:
            return tr("An extension must end after the class's due time.")
        if mark_of(before).late and not mark_of(after).late:
            return None
        if new.due_at <= after.now:
            return tr("That due time has already passed.")
    if _more(old.minutes, new.minutes) and not after.settings.minutes:
        return tr("It has no time limit now, so there is nothing to add minutes to.")
    more_attempts = _more(old.attempts, new.attempts)
    if not (more_attempts or reopens(old, new)):
        return None
    if after.attempts and not (after.incomplete or after.attempts_left):
        quiz = tr("They have answered everything, so give them an extra attempt too.")
        other = tr("They have finished it, so more time would change nothing.")
        finished = quiz if after.assignment.content.is_quiz else other
        return None if _same(old, new) else finished
    if after.closed:
        return tr("It is closed for them, so give them their own due time too.")
    if after.attempts_left and (more_attempts or _later(old, new) or not after.under_way):
        return None
    return _no_longer(before, after)


def _no_longer(before: StudentWork, after: StudentWork) -> Message | None:
    """Why the attempt in hand would not last any longer."""
    attempt, running = after.under_way, before.under_way
    if attempt is None:
        return tr("Their minutes have run out, so give them extra minutes too.")
    if not running or _same(before.adjustment, after.adjustment):
        return None
    was, now = before.cutoff(running), after.cutoff(attempt)
    if not (was and now) or now - was > timedelta(seconds=1):
        return None
    if now == after.due_at:
        return tr("The due time comes first, so give them their own due time too.")
    if after.settings.late_work:  # it keeps them from being late
        return None
    return tr("Their minutes run out first, so give them extra minutes too.")
