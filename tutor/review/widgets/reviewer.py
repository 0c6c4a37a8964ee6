"""Stepping through a hand or a match, with each of the learner's decisions judged."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.coach.verdicts import Verdict
from tutor.engine.rules import Score
from tutor.match.model.played_hand import PlayedHand
from tutor.match.widgets.narration import hand_result
from tutor.review.model.judged_hand import Decision, HandReview, accuracy
from tutor.review.model.trends import steps_in
from tutor.review.service.game_history import PastGame
from tutor.review.service.retry_queue import spots_in
from tutor.review.service.stored_reviews import own_judging
from tutor.review.widgets import summary, verdicts
from tutor.review.widgets.graphs import chance_graph
from tutor.review.widgets.luck import luck_sum
from tutor.review.widgets.retry import LEARN, Retry
from tutor.text.messages import Message, joined, tr, trn
from tutor.ui import felt
from tutor.ui.context import Context
from tutor.ui.html import Node, el
from tutor.ui.part import ACT, Part, index_in, ticker
from tutor.ui.pieces import button


class Stop(NamedTuple):
    hand: int
    decision: Decision | None  # with none, the end of the hand


class Reviewer(Part):
    def __init__(
        self,
        context: Context,
        hands: Sequence[PlayedHand],
        keep: bool = True,
        note: Message | None = None,
    ) -> None:
        """Nothing is stored without `keep`, or of an assignment, whose reviews go when it does."""
        super().__init__(context)
        self._note = note
        self._won: bool | None = None  # how the match ended, which may be after these hands
        self._score: Score | None = None
        self._replayed: Sequence[int] = ()
        self._series = False  # these hands are one game of a best of three
        self._keep = keep and not context.assigned
        self._judging = own_judging(context.learner, context.coach, hands, self._keep)
        self._place: int | None = None  # among the stops; None is the summary
        self._retry: Retry | None = None
        self.title = tr("Review of the match") if len(hands) > 1 else tr("Review of the hand")

    @staticmethod
    def of(context: Context, game: PastGame) -> "Reviewer":
        """Wherever it is opened from, so that a match has one accuracy."""
        note = trn(
            "You played hand {hands} again. It is judged here as you first played it.",
            "You played hands {hands} again. They are judged here as you first played them.",
            len(game.replayed),
            hands=[place + 1 for place in game.replayed],
        )
        reviewer = Reviewer(context, [*game.hands.values()], note=note if game.replayed else None)
        reviewer._won, reviewer._score, reviewer._replayed = game.won, game.score, game.replayed
        return reviewer

    @property
    def trail(self) -> list[str]:
        if self._retry:
            return ["", f"learn:{self._retry.trail[0]}"]
        return [""] if self._place is None else ["", f"go:{self._place}"]

    def follow_trail(self, trail: list[str]) -> None:
        act, _, value = "".join(trail[1:2]).partition(":")
        stops = sum(len(played.turns) + 1 for played in self._judging.hands.values())
        self._retry, self._place = None, index_in(value, stops) if act == "go" else None
        if act == "learn" and not self._judging.left:
            self._learning().follow_trail([value])

    @property
    def _reviews(self) -> list[HandReview]:
        return self._judging.reviews

    @property
    def _stops(self) -> list[Stop]:
        return [
            Stop(index, decision)
            for index, review in enumerate(self._reviews)
            for decision in (*review.decisions, None)
        ]

    @property
    def _next_slip(self) -> int | None:
        slips = (
            place
            for place, (_, decision) in enumerate(self._stops)
            if place > (self._place or 0) and decision and decision.own.verdict > Verdict.GOOD
        )
        return next(slips, None)

    def press(self, value: str) -> Message | None:
        if self._retry is None:
            return super().press(value)
        spoken = self._retry.press(value)
        self._retry = None if self._retry.closed else self._retry
        return spoken

    def on_tick(self, _value: str) -> Message | None:
        self._judging.advance()
        if self._judging.left:
            return None
        return self.on_summary("") if self._place is None else self.on_step("0")

    def on_summary(self, _value: str) -> Message:
        self._place = None
        figure = summary.percentage(accuracy(review.tally for review in self._reviews))
        return joined(summary.ACCURACY, figure, by=": ")

    def on_go(self, place: str) -> Message:
        self._place = int(place)
        index, decision = self._stops[self._place]
        review = self._reviews[index]
        return (
            verdicts.spoken(review, decision, self.context.lang) if decision else _outcome(review)
        )

    def on_step(self, by: str) -> Message:
        """Relative, so that quick taps all count."""
        place = (self._place or 0) + int(by)
        return self.on_go(str(place)) if 0 <= place < len(self._stops) else self.on_summary("")

    def on_slip(self, _value: str) -> Message:
        return self.on_go(str(self._next_slip))

    def on_learn(self, _value: str) -> Message:
        return self._learning().prompt

    def _learning(self) -> Retry:
        found = self._judging.found
        spots = spots_in({name: found[name].tally for name in self._judging.hands if name in found})
        self._retry = Retry(self.context, spots, found, self._keep)
        return self._retry

    def _hand_row(self, index: int, review: HandReview) -> Node:
        tally, view = review.tally, review.view(len(review.hand.actions))
        score: object = f"{view.table.score[view.side]}–{view.table.score[1 - view.side]}"
        if index in self._replayed:  # the match did not go on from that score
            score = tr("played again")
        label = [
            el("span", el("b", tr("Hand {n}", n=index + 1)), " ", el("small", score)),
            summary.lapse_signs([tally]),
            el("b", summary.percentage(accuracy([tally]))),
        ]
        first = next(place for place, stop in enumerate(self._stops) if stop.hand == index)
        return button(label, "go", str(first), "entry")

    def _preface(self) -> Node | None:
        """Goes above the summary."""
        return el("p.remark", self._note, data_key="preface") if self._note else None

    def _summary(self) -> Node:
        reviews = self._reviews
        mistakes = any(d.own.verdict >= Verdict.MISTAKE for r in reviews for d in r.decisions)
        rows = [self._hand_row(*numbered) for numbered in enumerate(reviews)]
        return el(
            ".game",
            el(
                ".box.stack",
                summary.headline(reviews),
                luck_sum(reviews, self._score),
                summary.estimate_note(reviews),
                summary.help_note(reviews),
                chance_graph(reviews, won=self._won, series=self._series),
                button(tr("Step through it"), "go", "0", "primary"),
                mistakes and button(LEARN, "learn", style="bulb"),
                summary.explanation(reviews),
            ),
            el(
                ".box.stack",
                summary.verdict_counts(reviews),
                len(rows) > 1 and el(".entries", rows),
            ),
            data_key="summary",
        )

    def _line(self, index: int) -> Node:
        """The learner's moves in this hand, to jump between."""
        review = self._reviews[index]
        chips = [
            button(
                [
                    verdicts.sign(decision.made.verdict),
                    el("span.hidden", verdicts.NAMES[decision.made.verdict], ": "),
                    verdicts.move_name(review.view(decision.at), decision.action),
                ],
                "go",
                str(place),
                "quiet",
                aria_current="step" if place == self._place else None,
            )
            for place, (hand, decision) in enumerate(self._stops)
            if hand == index and decision
        ]
        return el(".jumps", chips, role="group", aria_label=tr("Your moves"))

    def _stepper(self, place: int) -> Node:
        stops = self._stops
        return el(
            ".tools",
            button(tr("Back"), "step", "-1", "quiet"),
            button(tr("Next error"), "slip", style="quiet", disabled=self._next_slip is None),
            button(
                tr("Next move") if place + 1 < len(stops) else tr("Finish"), "step", "1", "primary"
            ),
        )

    def _stop(self, place: int) -> Node:
        index, decision = self._stops[place]
        review = self._reviews[index]
        at = decision.at if decision else len(review.hand.actions)
        view, lang = review.view(at), self.context.lang
        hand = verdicts.held_with(view, decision.made if decision else None)
        ending = el(".verdict", el("p", el("b", _outcome(review))), luck_sum([review]))
        side = el(
            ".stack.side",
            self._stepper(place),
            verdicts.explained(review, decision, lang, self._series) if decision else ending,
            self._line(index),
            decision and verdicts.every_move(view, decision, self._series),
        )
        step = steps_in(self._reviews[:index]) + at + 1
        below = el(
            ".stack",
            chance_graph(self._reviews, step, self._won, self._series),
            verdicts.story(view),
        )
        return el(".game.stepping", el("", felt.table(view, hand)), side, below, data_key="stop")

    def body(self) -> Node:
        if self._retry:
            return self._retry.body()
        title, back = self.title, []
        if self._judging.left:
            bar = summary.progress(tr("The coach is judging your moves…"), self._judging.fraction)
            shown = el(".box", bar, ticker(ACT), data_key="judging")
        elif not self._reviews:
            shown = el("p.notice", tr("The coach could not judge this."))
        elif self._place is None or self._place >= len(self._stops):
            shown = self._summary()
        else:
            shown, back = self._stop(self._place), [button(tr("Summary"), "summary", style="quiet")]
            if (total := len(self._reviews)) > 1:
                title = tr("Hand {n} of {total}", n=self._stops[self._place].hand + 1, total=total)
        heading = self.heading(title, *back, key=f"review{self._place is None}")
        preface = self._preface() if self._place is None else None
        return el(".stack.looking", heading, preface, shown, data_key="review")


def _outcome(review: HandReview) -> Message:
    if not review.hand.finished:
        return tr("This is as far as the hand goes.")
    return hand_result(review.view(len(review.hand.actions)))
