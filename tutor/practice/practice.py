"""A practice match among bots. Each size of table keeps a match of its own."""

from tutor.coach.bots import OPPONENTS
from tutor.engine.rules import Rules, format_rules
from tutor.learners.preferences import set_table_size, table_size
from tutor.match.model.game import GameEvent
from tutor.match.service.games import MATCHES, SavedMatch
from tutor.match.widgets import news, sign_picker, teamwork
from tutor.match.widgets.outcomes import TABLE_SIZES, hand_result, match_result
from tutor.practice.coached import CoachedPanel
from tutor.review.service.game_history import practice_game
from tutor.review.widgets.reviewer import Reviewer
from tutor.text.house_rules import differences
from tutor.text.messages import Message, joined, tr
from tutor.ui.context import Context
from tutor.ui.house_rules import (
    are_choices,
    format_choices,
    parse_choices,
    rule_switches,
    with_choice,
)
from tutor.ui.html import Node, el
from tutor.ui.pieces import button, confirmation, switch

_KEPT = tr("Each size of table keeps its own match, so you can change and come back.")


class Practice(CoachedPanel[SavedMatch]):
    def __init__(self, context: Context) -> None:
        self._choices: str | None = None  # what has been picked in the rules' form, if it is open
        self._story = False
        super().__init__(context, SavedMatch(context.journal(MATCHES[2]), context.coach))

    def _match(self, seats: int) -> SavedMatch:
        return SavedMatch(self.context.journal(MATCHES[seats]), self.context.coach, seats)

    def load(self) -> None:
        seats = table_size(self.context.learner)
        if seats != self.saved.seats:
            chosen = self._match(seats)
            chosen.load(self.context.rules)  # first, so that a failure leaves the old one on show
            self.saved, self._journal = chosen, chosen.journal
        super().load()

    def forget(self) -> None:
        super().forget()
        self._asking = False  # whether to give this match up

    @property
    def _match_rules(self) -> Rules:
        return self.game.view().rules

    def on_size(self, value: str) -> Message:
        seats = int(value)
        if seats != self.saved.seats:
            self._match(seats).begin(self.context.rules, self.game)
            set_table_size(self.context.learner, seats)
            self.follow_rules()
        return joined(_KEPT, self.dealt())

    def on_new_match(self, _value: str) -> Message:
        self.context.read_rules()
        return self._restart(self.context.rules)

    def _restart(self, rules: Rules) -> Message:
        self.saved.restart(rules)
        self._choices = None
        self.forget()
        return self.dealt()

    def on_skip(self, _value: str) -> Message:
        self.saved.apply(*self.game.skipped())
        self.forget()
        return self._result() if self.game.hand_over else self.dealt()

    def on_deal(self, _value: str) -> Message:
        return self._apply(self.game.next_deal())

    def on_own_count(self, _value: str) -> None:
        self.saved.apply(GameEvent("own_count", "off" if self.game.own_count else "on"))

    def on_opponent(self, name: str) -> Message:
        self.saved.apply(GameEvent("opponent", name))
        return OPPONENTS[name].blurb

    def on_review_match(self, _value: str) -> Message:
        game = practice_game(self.saved.journal.entries, self.context.learner.clock())
        reviewer = Reviewer.of(self.context, game)
        self.open_part("review_match", reviewer)
        return reviewer.title

    def on_story(self, _value: str) -> None:
        self._story = not self._story

    def on_edit_rules(self, _value: str) -> None:
        self._choices, self._asking = "" if self._choices is None else None, False

    def on_rule(self, choices: str) -> None:
        picked = parse_choices(f"{self._choices} {choices}")
        self._choices, self._asking = format_choices(picked), False

    def offers(self, act: str, value: str) -> bool:
        """The form may have been filled in under another kernel, so its buttons carry it."""
        if act in ("apply_rules", "replace_match"):
            return are_choices(value)
        return super().offers(act, value)

    def on_apply_rules(self, choices: str) -> Message:
        if not self.game.under_way:
            return self.on_replace_match(choices)
        self._choices, self._asking = choices, True
        return self._question()

    def on_keep_match(self, _value: str) -> None:
        self._choices, self._asking = None, False

    def on_replace_match(self, choices: str) -> Message:
        """The match first: if another page has played on, no house rule changes either."""
        spoken = self._restart(with_choice(self._match_rules, choices))
        self.context.change_rules(parse_choices(choices))
        return spoken

    def _question(self) -> Message:
        text = tr("Give up this match, at {score}? You cannot come back to it.")
        return text.given(score="{}–{}".format(*self.game.score))

    def _result(self) -> Message:
        game = self.game
        return hand_result(game.view()) if game.match.winner is None else match_result(game)

    def _onward(self) -> list[Node]:
        game, match = self.game, self.game.match
        if match.winner is not None:
            return [button(tr("New match"), "new_match", style="primary", data_focus=True)]
        label = tr("Next duel") if match.duel_follows else tr("Next hand")
        onward = button(label, "deal", style="primary", data_focus=True)
        if match.duel_follows and game.learner in game.duellists:
            return [onward, teamwork.skip_button()]
        if match.pica_pica_follows:
            return [onward, el("p.remark", el("b", tr("Coming next.")), " ", teamwork.PICA_PICA)]
        return [onward]

    def after_hand(self) -> list[Node]:
        game = self.game
        moved = game.last_own_move is not None
        reviews = [button(tr("Review this hand"), "review_hand")] if moved else []
        if len(game.match.hands) > 1 and game.match.winner is not None:
            reviews.append(button(tr("Review the match"), "review_match"))
        nodes = [el("p.ask", self._result()), *self._onward()]
        return [*nodes, el(".tools", reviews)] if reviews else nodes

    def draw(self) -> Node:
        own, editing = self.game.own_count, self._choices is not None
        options = el(
            ".options",
            self._opponents(),
            self.tutor_toggle(),
            button(tr("I say my own count"), "own_count", style="toggle", aria_pressed=own),
            button(tr("House rules"), "edit_rules", style="fold", aria_expanded=editing),
            self._rules_form(),
            button(tr("This hand so far"), "story", style="fold", aria_expanded=self._story),
            self._story and self._history(),
            el("p.fine", _KEPT),
            data_key="options",
        )
        sizes = [(str(seats), title) for seats, title in TABLE_SIZES.items()]
        chooser = switch(tr("Players"), "size", sizes, str(self.saved.seats), "sizes")
        return el(".stack", chooser, self.draw_game(options))

    def _opponents(self) -> Node:
        teams, chosen = self.saved.seats > 2, self.game.opponent
        label = tr("Each of your rivals") if teams else tr("Your rival")
        partners = tr("The coach plays on your side, and sees only your señas.") if teams else None
        titles = [(name, opponent.title) for name, opponent in OPPONENTS.items()]
        return el(
            ".opponents",
            el("p.label", label),
            switch(label, "opponent", titles, chosen),
            el("p.fine", joined(OPPONENTS[chosen].blurb, partners)),
        )

    def _own_rules(self, shown: Rules) -> list[Node]:
        """A match keeps its rules, so the learner's may have changed since."""
        own = with_choice(self.context.rules, self._choices or "")
        if not (others := differences(own, shown)):
            return []
        text = tr("These are this match's rules. Yours have changed since. {rules}.", rules=others)
        use = button(tr("Use my house rules"), "rule", format_choices(format_rules(own)), "quiet")
        return [el("p.remark", text), use]

    def _rules_form(self) -> Node | None:
        if (choices := self._choices) is None:
            return None
        shown = with_choice(self._match_rules, choices)
        start = button(tr("Start a new match with these rules"), "apply_rules", choices, "primary")
        if self._asking:
            yes = button(tr("New match"), "replace_match", choices)
            start = confirmation(self._question(), yes, tr("Keep playing"), "keep_match", "replace")
        note = el("p.fine", tr("What you change here holds in the lessons too."))
        form = self._own_rules(shown), rule_switches(shown), start, note
        return el(".stack", *form, data_key="rules", data_reveal=True)

    def _history(self) -> Node:
        told = news.story(self.game) or [tr("Nothing has been played or said.")]
        lines = [*sign_picker.heard(self.game.view()), *told]
        return el("ol.news", [el("li", line) for line in lines], data_reveal=True)
