"""Questions that state another table's house rule, and ask what follows from it."""

from abc import abstractmethod
from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.counting import flor_count, is_flor
from tutor.engine.rules import CHOICES, DEFAULT_RULES, Rules, buenas_from, parse_rules
from tutor.questions.model.dealing import by_difficulty, one_flor, plain_deal, scripted, until
from tutor.questions.model.mistakes import miscount, miscounted_flor
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Number, choose_among
from tutor.questions.model.shared_kinds import FaltaKind, MazoKind
from tutor.text.bets import spot_flor
from tutor.text.cards import explain_count
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, joined, points, tr


class AwayKind(DealtKind):
    """The learner's own rules play no part, and the question says those that matter."""

    skill = "house_rules"

    @abstractmethod
    def house(self, rng: Random, difficulty: int) -> Rules: ...

    def generate(self, rng: Random, rules: Rules, difficulty: int) -> Question:
        return super().generate(rng, self.house(rng, difficulty), difficulty)


def _stage(rules: Rules, score: int) -> str:
    return "won" if score >= rules.target else "buenas" if score >= buenas_from(rules) else "malas"


class RuleTarget(AwayKind):
    id, title = "rule_target", tr("At another table: the target")

    def house(self, rng: Random, difficulty: int) -> Rules:
        return Rules(target=by_difficulty(rng, difficulty, (24, 40), (24, 12, 40), (15, 12, 24)))

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        calls = rng.choice(["truco", "truco retruco", "truco retruco vale_cuatro"])
        found = scripted(plain_deal(rng), f"{calls} no_quiero")
        won = found.hand().points
        half, target = buenas_from(rules), rules.target
        after = by_difficulty(
            rng,
            difficulty,
            (half - 2, half + 2, target),
            (half - 1, half, target - 1, target),
            (half - 1, half, half, target + (max(won) > 1)),
        )
        seat, mine, theirs = won.index(max(won)), after - max(won), rng.randrange(half)
        return found._replace(seat=seat, score=(theirs, mine) if seat else (mine, theirs))

    def _scored(self, question: Question) -> tuple[int, int]:
        """The learner's score before, and what the refusal is worth with no target in the way."""
        paid = replace(question, score=(0, 0)).hand().points[question.seat]
        return question.score[question.seat], paid

    def prompt(self, question: Question) -> Prompt:
        before, paid = self._scored(question)
        text = tr(
            "You had {before}, and this refusal pays you {paid}. Where do you stand?",
            before=before,
            paid=points(paid),
        )
        stages = choose_among(malas=tr("In malas"), buenas=tr("In buenas"), won=tr("Match won"))
        rule = state_rule(question.rules, "target")
        return Prompt(joined(rule, text), Scene(view=question.view()), stages)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (_stage(question.rules, question.hand().table.score[question.seat]),)

    def explain(self, question: Question) -> Message:
        before, paid = self._scored(question)
        return tr(
            "{before} + {paid} = {total}. Here buenas begin at {half}, and the match ends as soon "
            "as someone reaches {target}.",
            before=before,
            paid=paid,
            total=before + paid,
            half=buenas_from(question.rules),
            target=question.rules.target,
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        total, rules = sum(self._scored(question)), question.rules
        if total > rules.target:
            return Mistake("exact_target", tr("The target need not be hit exactly."))
        if answer == _stage(DEFAULT_RULES, total):
            text = tr("That would be so in a match to {target}.", target=DEFAULT_RULES.target)
            return Mistake("usual_target", text)
        if answer == "won":
            return Mistake("won_too_soon", tr("You ended the match before the target."))
        if total == rules.target:
            return Mistake("must_pass_target", tr("Reaching the target is enough to win."))
        return Mistake("halfway", tr("You put the halfway line in the wrong place."))


class RuleFlor(AwayKind):
    id, title = "rule_flor", tr("At another table: with or without flor")

    def house(self, rng: Random, difficulty: int) -> Rules:
        return Rules(flor=rng.random() < 0.5)

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        if rules.flor and difficulty == 3 and rng.random() < 0.5:
            return Situation(plain_deal(rng))
        # With no figure, since one would give the same count under both rules.
        plain = until(lambda: one_flor(rng, holder=0), lambda h: all(c.pips for c in h[0]))
        return Situation(one_flor(rng, holder=0) if difficulty == 2 else plain)

    def prompt(self, question: Question) -> Prompt:
        text = tr("If counts are compared in this hand, what is yours?")
        scene = Scene((Row(tr("Your cards"), question.hands[0]),))
        return Prompt(joined(state_rule(question.rules, "flor"), text), scene, Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(question.view().count),)

    def explain(self, question: Question) -> Message:
        cards = question.hands[0]
        if not question.rules.flor:
            return joined(tr("Without flor, this is an ordinary envido."), explain_count(cards))
        return joined(spot_flor(cards), None if is_flor(cards) else explain_count(cards))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        cards = question.hands[0]
        if question.rules.flor and is_flor(cards):
            return miscounted_flor(cards, answer)
        if is_flor(cards) and answer == str(flor_count(cards)):
            return Mistake("flor_not_played", tr("You counted a flor, and this table has none."))
        return miscount(cards, answer)


class RuleFalta(AwayKind, FaltaKind):
    id, title = "rule_falta", tr("At another table: the falta")

    def house(self, rng: Random, difficulty: int) -> Rules:
        target = DEFAULT_RULES.target if difficulty == 1 else rng.choice(CHOICES["target"])
        falta = by_difficulty(
            rng, difficulty, ("leader", "trailer"), CHOICES["falta"], ("match", "trailer")
        )
        return parse_rules({"target": target, "falta": falta})


class RuleMazo(AwayKind, MazoKind):
    id, title = "rule_mazo", tr("At another table: folding")
    scripts = (
        ("", "", "card"),
        ("", "card", "truco"),
        ("envido", "truco quiero", "truco retruco", "card truco"),
    )

    def house(self, rng: Random, difficulty: int) -> Rules:
        return Rules(mazo_penalty=rng.random() < 0.8)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        mistake = super().diagnose(question, answer)
        if mistake.name == "mazo_penalty" and not question.rules.mazo_penalty:
            return mistake._replace(text=tr("You added a point that this table does not charge."))
        return mistake


KINDS = (RuleTarget(), RuleFlor(), RuleFalta(), RuleMazo())
