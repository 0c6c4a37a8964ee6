"""Drawing what some judged hands add up to: accuracy and the verdicts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from tutor.coach.verdicts import Verdict
from tutor.review.model.judged_hand import HandReview, Scorecard, accuracy
from tutor.review.widgets.verdicts import NAMES, sign
from tutor.text.messages import joined, tr, trn
from tutor.ui.controls import timer
from tutor.ui.html import Node, el
from tutor.ui.presses import Spoken

ACCURACY = tr("Accuracy")
TEAM_ESTIMATES = tr(
    "Hands with partners are judged by sampling the unseen cards, and more gently than heads-up."
)


def percentage(figure: int | None) -> str:
    """An accuracy as it is shown: a dash until there is one."""
    return "–" if figure is None else f"{figure}%"


def stat(figure: object, label: object) -> Node:
    """A big figure over its label."""
    return el("p.stat", el("b", figure), el("small", label))


def judging_bar(fraction: float, judge: Callable[[], Spoken]) -> Node:
    """How far the coach has got. While it shows, the page keeps calling `judge`."""
    label, share = tr("The coach is judging your moves…"), round(100 * fraction)
    fill = el("span", style=f"width:{share}%")
    bar = el("span.bar", fill, role="progressbar", aria_label=label, aria_valuenow=str(share))
    meter = el(".meter", el("span", label), el("span.figure", percentage(share)), bar)
    return el(".box", meter, timer(judge), data_key="judging")


def headline(reviews: Sequence[HandReview]) -> Node:
    """The hands' accuracy, with what that means."""
    figure = percentage(accuracy(review.scorecard for review in reviews))
    meaning = el("span", tr("how close your choices came to the coach's"))
    return el(".lead-figure", el("b.big", figure), el("p", el("b", ACCURACY), meaning))


def help_note(reviews: Sequence[HandReview]) -> Node | None:
    """Why the accuracy may not match the verdicts, if there is a reason."""
    decisions = [decision for review in reviews for decision in review.decisions]
    held = sum(d.first_choice != d.action for d in decisions)
    hinted = sum(d.hinted and not d.counts for d in decisions)
    counted = trn(
        "Accuracy counts {n} move that tutor mode held back.",
        "Accuracy counts {n} moves that tutor mode held back.",
        held,
    )
    left_out = trn(
        "Accuracy leaves out {n} move that a hint showed you.",
        "Accuracy leaves out {n} moves that a hint showed you.",
        hinted,
    )
    late = sum(review.timeouts for review in reviews)
    timed_out = trn(
        "The clock made {n} move for you: it is not judged, and counts as luck.",
        "The clock made {n} moves for you: they are not judged, and count as luck.",
        late,
    )
    notes = [note for note, n in ((counted, held), (left_out, hinted), (timed_out, late)) if n]
    return el("p.remark", joined(*notes)) if notes else None


def estimate_note(reviews: Sequence[HandReview]) -> Node | None:
    """That hands with partners are estimates, if there are any."""
    if all(len(review.hand.dealt) == 2 for review in reviews):
        return None
    return el("p.fine", el("span.pill.estimate", tr("Estimate")), " ", TEAM_ESTIMATES)


def explanation(reviews: Sequence[HandReview]) -> Node:
    """The small print under a review's summary."""
    estimated = any(d.basis == "estimated" for review in reviews for d in review.decisions)
    teams = any(len(review.hand.dealt) > 2 for review in reviews)
    duels = any(review.hand.table.setup.duel for review in reviews) and len(reviews) > 1
    return el(
        "p.fine",
        joined(
            tr("Each move is judged only on what you could see."),
            tr("The duels that you only watched are not listed.") if duels else None,
            tr("Some of these figures are estimates.") if estimated and not teams else None,
        ),
    )


def verdict_counts(reviews: Sequence[HandReview]) -> Node:
    """How many moves got each verdict."""
    counts = Counter(d.made.verdict for review in reviews for d in review.decisions)
    rows = [
        el(f"li.{'' if counts[v] else 'none'}", sign(v), el("span", NAMES[v]), el("b", counts[v]))
        for v in Verdict
    ]
    return el("ul.ranking", rows)


def error_signs(scorecards: Iterable[Scorecard]) -> Node:
    """How many errors got each verdict, as a row of signs."""
    counts = Counter(error.verdict for scorecard in scorecards for error in scorecard.errors)
    signs = [
        el("span", sign(v), el("span.hidden", NAMES[v], ": "), counts[v]) for v in sorted(counts)
    ]
    return el("span.signs", signs)
