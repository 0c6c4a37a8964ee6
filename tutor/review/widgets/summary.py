"""What some judged hands add up to: accuracy and the verdicts."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tutor.coach.verdicts import Verdict
from tutor.review.model.judged_hand import HandReview, Tally, accuracy
from tutor.review.widgets.verdicts import NAMES, sign
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui.html import Node, el

ACCURACY = tr("Accuracy")
TEAM_ESTIMATES = tr(
    "Hands with partners are judged by sampling the unseen cards, and more gently than heads-up."
)


def percentage(figure: int | None) -> str:
    return "–" if figure is None else f"{figure}%"


def stat(figure: object, label: object) -> Node:
    return el("p.stat", el("b", figure), el("small", label))


def progress(label: Message, fraction: float) -> Node:
    share = round(100 * fraction)
    fill = el("span", style=f"width:{share}%")
    bar = el("span.bar", fill, role="progressbar", aria_label=label, aria_valuenow=str(share))
    return el(".meter", el("span", label), el("span.figure", percentage(share)), bar)


def headline(reviews: Sequence[HandReview]) -> Node:
    figure = percentage(accuracy(review.tally for review in reviews))
    meaning = el("span", tr("how close your choices came to the coach's"))
    return el(".lead-figure", el("b.big", figure), el("p", el("b", ACCURACY), meaning))


def help_note(reviews: Sequence[HandReview]) -> Node | None:
    """Why the accuracy may not match the verdicts."""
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
    if all(len(review.hand.dealt) == 2 for review in reviews):
        return None
    return el("p.fine", el("span.pill.estimate", tr("Estimate")), " ", TEAM_ESTIMATES)


def explanation(reviews: Sequence[HandReview]) -> Node:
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
    counts = Counter(d.made.verdict for review in reviews for d in review.decisions)
    rows = [
        el(f"li.{'' if counts[v] else 'none'}", sign(v), el("span", NAMES[v]), el("b", counts[v]))
        for v in Verdict
    ]
    return el("ul.ranking", rows)


def lapse_signs(tallies: Iterable[Tally]) -> Node:
    """How many there were of each kind of error."""
    counts = Counter(lapse.verdict for tally in tallies for lapse in tally.lapses)
    signs = [
        el("span", sign(v), el("span.hidden", NAMES[v], ": "), counts[v]) for v in sorted(counts)
    ]
    return el("span.signs", signs)
