"""Four questions to ask at home, whose answers become the learner's house rules."""

from tutor.coach.price import price_of_mazo
from tutor.engine.rules import CHOICES, Rules
from tutor.questions.model.dealing import any_hand
from tutor.text.house_rules import RULE_NAMES, rule_value
from tutor.text.messages import Message, joined, points, tr
from tutor.topics.variants.service import QUESTIONNAIRE, SavedReplies
from tutor.ui.context import Context
from tutor.ui.house_rules import parse_choices
from tutor.ui.html import Node, el
from tutor.ui.pieces import button
from tutor.ui.saved_panel import SavedPanel

_QUESTIONS = {
    "target": tr("“How many points do you play to?”"),
    "flor": tr("“If you are dealt three cards of one suit, do you call flor?”"),
    "falta": tr("“When someone wins a falta envido, what do they score?”"),
    "mazo_penalty": tr(
        "“If mano throws the cards in straight away, without a word or a card played, what does "
        "the other side score?”"
    ),
}
_NOTES = {
    "target": tr("Count malas and buenas together. If their number is not here, take the nearest."),
    "falta": tr("If the answer is just “what is lacking”, ask: to whom? And in malas too?"),
}
_FALTAS = {
    "match": tr("In malas, the whole match. In buenas, what the side in front needs to finish."),
    "leader": tr("What the side in front needs to finish, in malas too."),
    "trailer": tr("What the side behind needs to finish."),
}


def _answer(name: str, value: object) -> object:
    if name == "flor":
        return tr("Yes, we play with flor") if value else tr("No, we play without flor")
    if name == "mazo_penalty":
        return points(price_of_mazo(any_hand("", Rules(mazo_penalty=bool(value))).view(0)))
    return _FALTAS[str(value)] if name == "falta" else value


class Questionnaire(SavedPanel):
    def __init__(self, context: Context) -> None:
        self._saved = SavedReplies(context.journal(QUESTIONNAIRE))
        super().__init__(context, self._saved.journal)

    def load(self) -> None:
        self._saved.journal.resume()

    @property
    def _asked(self) -> str | None:
        return next((name for name in _QUESTIONS if name not in self._saved.known), None)

    def _next(self) -> Message:
        return _QUESTIONS[self._asked] if self._asked else tr("These are now your house rules.")

    def on_rule(self, choice: str) -> Message:
        # The rule first, so that a reply is never stored without it; setting it twice is harmless.
        self.context.change_rules(parse_choices(choice))
        self._saved.reply(choice.partition("=")[0], known=True)
        return self._next()

    def on_unknown(self, name: str) -> Message:
        self._saved.reply(name, known=False)
        return joined(tr("That rule stays as it was."), self._next())

    def on_back(self, _value: str) -> Message:
        self._saved.go_back()
        return self._next()

    def on_restart(self, _value: str) -> Message:
        self._saved.restart()
        return self._next()

    def _question(self, name: str) -> list[Node | None]:
        number = list(_QUESTIONS).index(name) + 1
        values = sorted(CHOICES[name], key=str) if name == "target" else CHOICES[name]
        answers = [button(_answer(name, value), "rule", f"{name}={value}") for value in values]
        return [
            el("p.eyebrow", tr("Question {n} of {total}", n=number, total=len(_QUESTIONS))),
            el("p.ask", _QUESTIONS[name], tabindex=-1, data_focus=True, data_key=name),
            el("p.fine", _NOTES[name]) if name in _NOTES else None,
            el(".switch" if name == "target" else ".switch.upright", answers),
            el(
                ".tools",
                button(tr("Back"), "back", style="quiet", disabled=not self._saved.known),
                button(tr("I don't know"), "unknown", name, "quiet"),
            ),
        ]

    def _rule_list(self, known: dict[str, bool]) -> Node:
        unsure = tr("You did not know, so this one stays as it was. Ask when you can.")
        rules = [
            el(
                "li",
                el(
                    "p",
                    el("small", title),
                    el("b", rule_value(name, getattr(self.context.rules, name))),
                    None if known.get(name, True) else el("small", unsure),
                ),
            )
            for name, title in RULE_NAMES.items()
        ]
        return el("ul.moments", rules)

    def _result(self) -> list[Node | None]:
        return [
            el("p.ask", "✓ ", self._next(), tabindex=-1, data_focus=True),
            self._rule_list(self._saved.known),
            el("p", tr("The lessons follow them, and so will your next practice match.")),
            el("a.button.primary", tr("Take them to the table: the crib"), href="/crib"),
            button(tr("Answer again"), "restart", style="quiet"),
        ]

    def draw(self) -> Node:
        if self.context.assigned:
            text = tr(
                "In an assignment the house rules are your teacher's. To set your family's, open "
                "this lesson from the home page afterwards."
            )
            return el(".box.stack", el("p.coach", text), self._rule_list({}))
        parts = self._question(self._asked) if self._asked else self._result()
        return el(".box.stack", parts, data_key=self._asked or "done", data_reveal=True)


EXPLORERS = {"questionnaire": Questionnaire}
