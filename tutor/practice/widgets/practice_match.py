"""A practice match among bots. Each size of table keeps a match of its own."""

from collections.abc import Iterator

from tutor.coach.bots import OPPONENTS
from tutor.engine.rules import Rules, format_rules
from tutor.learners.learner import set_table_size, table_size
from tutor.match.model.events import MATCHES, ChooseOpponent, OwnCount
from tutor.match.widgets import narration
from tutor.practice.service import SavedMatch
from tutor.practice.widgets.solo_screen import CoachedScreen
from tutor.review.service.game_history import practice_game
from tutor.review.widgets.reviewer import GameReviewer
from tutor.text.house_rules import differences
from tutor.text.messages import Message, joined, tr
from tutor.text.seats import TABLE_SIZES
from tutor.ui.context import Context
from tutor.ui.controls import button, confirmation, switch
from tutor.ui.house_rules import RuleChoices, rule_fields
from tutor.ui.html import Node, el
from tutor.ui.presses import Press, bind_input


class PracticeMatch(CoachedScreen[SavedMatch]):
    """The practice page: the match, and under it the rival, the house rules and the story."""

    _kept = tr("Each size of table keeps its own match, so you can change and come back.")
    _rules_hold = tr("What you change here holds in the lessons too.")

    def __init__(self, context: Context) -> None:
        self._choices: RuleChoices | None = None  # in the rules' form, if it is open
        self._tells_story = False
        super().__init__(context, self._match(context, 2))

    def _match(self, context: Context, seats: int) -> SavedMatch:
        return SavedMatch(context.journal(MATCHES[seats]), context.coach, seats)

    def load(self) -> None:
        seats = table_size(self.context.learner)
        if seats != self.saved.seats:
            chosen = self._match(self.context, seats)
            chosen.load(self.context.rules)  # first, so that a failure leaves the old one on show
            self.saved, self.journal = chosen, chosen.journal
        super().load()

    def forget(self) -> None:
        super().forget()
        self._asking = False  # whether to give this match up

    # From one hand to the next

    def deal(self) -> Message:
        self._store(*self.game.dealing())
        return self.dealt()

    def skip(self) -> Message:
        self._store(*self.game.skipped())
        return self._result() if self.sight.hand_over else self.dealt()

    def new_match(self) -> Message:
        self.context.read_rules()
        return self._restart(self.context.rules)

    def _restart(self, rules: Rules) -> Message:
        self.saved.restart(rules)
        self._choices = None
        self.forget()
        return self.dealt()

    def review_match(self) -> Message:
        game = practice_game(self.game.log, self.context.learner.clock())
        reviewer = GameReviewer(self.context, game)
        self.open_child(reviewer, "review_match")
        return reviewer.title

    def reopen(self, opener: str) -> None:
        if opener == "review_match" and self.draws(self.review_match):
            self.review_match()
        super().reopen(opener)

    def _result(self) -> Message:
        sight = self.sight
        return narration.match_result(sight) if sight.over else narration.hand_result(sight.view)

    def _skip_button(self) -> Node:
        return button(tr("Skip ahead"), self.skip, style="quiet")

    def _last_move_told(self, *above: Node | None) -> Node:
        return super()._last_move_told(self._skip_button() if self.sight.watching else None, *above)

    def _onward(self) -> list[Node | None]:
        sight = self.sight
        if sight.over:
            return [button(tr("New match"), self.new_match, style="primary", data_focus=True)]
        label = tr("Next duel") if sight.duel_follows else tr("Next hand")
        return [
            button(label, self.deal, style="primary", data_focus=True),
            self._skip_button() if sight.duel_follows and sight.has_duelled else None,
            narration.coming_next(sight),
        ]

    def after_hand(self) -> list[Node]:
        sight = self.sight
        reviews = [button(tr("Review this hand"), self.review_hand)] if sight.has_moved else []
        if sight.hand > 1 and sight.over:
            reviews.append(button(tr("Review the match"), self.review_match))
        nodes = [el("p.ask", self._result()), *filter(None, self._onward())]
        return [*nodes, el(".tools", reviews)] if reviews else nodes

    # The options

    def size(self, seats: int) -> Message:
        if seats != self.saved.seats:
            self._match(self.context, seats).begin_if_none(self.context.rules, self.game.log)
            set_table_size(self.context.learner, seats)
            self.follow_rules()
        return joined(self._kept, self.dealt())

    def own_count(self) -> None:
        self.saved.apply(OwnCount(not self.game.log.own_count))

    def opponent(self, name: str) -> Message:
        self.saved.apply(ChooseOpponent(name))
        return OPPONENTS[name].blurb

    def story(self) -> None:
        self._tells_story = not self._tells_story

    def draw(self) -> Node:
        own, editing, told = self.game.log.own_count, self._choices is not None, self._tells_story
        options = el(
            ".options",
            self._opponents(),
            self.tutor_toggle(),
            button(tr("I say my own count"), self.own_count, style="toggle", aria_pressed=own),
            button(tr("House rules"), self.edit_rules, style="fold", aria_expanded=editing),
            self._rules_form(),
            button(tr("This hand so far"), self.story, style="fold", aria_expanded=told),
            told and self._history(),
            el("p.fine", self._kept),
            data_key="options",
        )
        sizes = switch(tr("Players"), self.size, TABLE_SIZES.items(), self.saved.seats, "sizes")
        return el(".stack", sizes, self.draw_game(options))

    def _rivals_label(self) -> Message:
        return tr("Each of your rivals") if self.saved.seats > 2 else tr("Your rival")

    def _opponents(self) -> Node:
        teams, chosen, label = self.saved.seats > 2, self.game.log.opponent, self._rivals_label()
        partners = tr("The coach plays on your side, and sees only your señas.") if teams else None
        titles = [(name, opponent.title) for name, opponent in OPPONENTS.items()]
        note = el("p.fine", joined(OPPONENTS[chosen].blurb, partners))
        buttons = switch(label, self.opponent, titles, chosen)
        return el(".opponents", el("p.label", label), buttons, note)

    def _history(self) -> Node:
        told = self._story() or [tr("Nothing has been played or said.")]
        lines = [*narration.signs_heard(self.sight.view), *told]
        return el("ol.news", [el("li", line) for line in lines], data_reveal=True)

    # The house rules' form

    def edit_rules(self) -> None:
        self._choices, self._asking = RuleChoices() if self._choices is None else None, False

    def rule(self, choices: RuleChoices) -> None:
        self._choices, self._asking = (self._choices or RuleChoices()) | choices, False

    def undrawn_presses(self) -> Iterator[Press]:
        """The form may have been filled in under another kernel, so its buttons carry it."""
        yield from super().undrawn_presses()
        if self._loaded:
            yield from (bind_input(self.apply_rules), bind_input(self.replace_match))

    def apply_rules(self, choices: RuleChoices) -> Message:
        if not self.sight.under_way:
            return self.replace_match(choices)
        self._choices, self._asking = choices, True
        return self._question()

    def keep_match(self) -> None:
        self._choices, self._asking = None, False

    def replace_match(self, choices: RuleChoices) -> Message:
        """The match first: if another page has played on, no house rule changes either."""
        spoken = self._restart(choices.applied_to(self.sight.view.rules))
        self.context.change_rules(choices.values)
        return spoken

    def _question(self) -> Message:
        text = tr("Give up this match, at {score}? You cannot come back to it.")
        return text.given(score="{}–{}".format(*self.sight.score))

    def _own_rules(self, choices: RuleChoices, shown: Rules) -> list[Node]:
        """A match keeps its rules, so the learner's may have changed since."""
        own = choices.applied_to(self.context.rules)
        if not (others := differences(own, shown)):
            return []
        text = tr("These are this match's rules. Yours have changed since. {rules}.", rules=others)
        every = RuleChoices(format_rules(own))
        use = button(tr("Use my house rules"), self.rule, every, style="quiet")
        return [el("p.remark", text), use]

    def _rules_form(self) -> Node | None:
        if (choices := self._choices) is None:
            return None
        shown = choices.applied_to(self.sight.view.rules)
        label = tr("Start a new match with these rules")
        start = button(label, self.apply_rules, choices, style="primary")
        if self._asking:
            yes, back = button(tr("New match"), self.replace_match, choices), tr("Keep playing")
            start = confirmation(self._question(), yes, back, self.keep_match, "replace")
        note = el("p.fine", self._rules_hold)
        form = self._own_rules(choices, shown), rule_fields(shown, self.rule), start, note
        return el(".stack", *form, data_key="rules", data_reveal=True)
