"""Questions on what a flor pays, and on what may be said once one is announced."""

from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.calls import Call, parse_actions
from tutor.engine.errors import Refusal
from tutor.engine.hand import Hand
from tutor.engine.rules import DEFAULT_RULES, Rules
from tutor.engine.stakes import LONE_FLOR, chain_accepted, chain_refused
from tutor.questions.model.dealing import by_difficulty, plain_deal
from tutor.questions.model.question import Mistake, Prompt, Question, Situation, match_mistake
from tutor.questions.model.replies import Choose, Number
from tutor.text.bets import call_name, explain_flor_accepted, explain_flor_refused, explain_lone
from tutor.text.house_rules import state_rule
from tutor.text.messages import Message, joined, sentence, tr
from tutor.text.moves import why_refused
from tutor.topics.envido.call_questions import FaltaValue
from tutor.topics.flor.count_questions import WITH_FLOR, FlorKind, one_flor, two_flors


class FlorValue(FlorKind):
    id, skill, title = "flor_value", "flor_stakes", tr("What a flor pays")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        script = by_difficulty(
            rng,
            difficulty,
            ("", "quiero", "no_quiero"),
            ("quiero", "contraflor quiero", "contraflor no_quiero"),
            (
                "contraflor quiero",
                "contraflor_al_resto no_quiero",
                "contraflor contraflor_al_resto no_quiero",
            ),
        )
        hands = two_flors(rng) if script else one_flor(rng, rng.randrange(2))
        return Situation(hands, parse_actions(script), rng.randrange(2))

    def prompt(self, question: Question) -> Prompt:
        if not question.actions:
            text = tr("Only one player has a flor. How many points does it score?")
        elif question.actions[-1] is Call.QUIERO:
            text = tr("How many points does the better flor win?")
        else:
            text = tr("How many points does the player who did not back down score?")
        return Prompt(joined(WITH_FLOR, text), Scene(view=question.view()), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(sum(question.hand().points)),)

    def explain(self, question: Question) -> Message:
        if not question.actions:
            return explain_lone()
        chain, accepted = question.hand().table.bets.chain, question.actions[-1] is Call.QUIERO
        return explain_flor_accepted(chain) if accepted else explain_flor_refused(chain)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        chain = question.hand().table.bets.chain
        accepted, refused = chain_accepted(chain, flor=True), chain_refused(chain, flor=True)
        lone = Mistake(
            "flor_always_three", tr("That is what a lone flor pays; here there are two.")
        )
        if not question.actions:
            slips = [
                (accepted, Mistake("as_accepted", tr("That takes a second flor to bet against."))),
                (0, Mistake("flor_needs_quiero", tr("A lone flor needs no quiero to score."))),
            ]
        elif question.actions[-1] is Call.QUIERO:
            both = tr("Some tables pay each flor in full; ours does not.")
            added = tr("You added the calls up; a raise replaces the price before it.")
            slips = [
                (LONE_FLOR, lone),
                (refused, Mistake("as_refused", tr("That is its price if refused."))),
                (2 * LONE_FLOR, Mistake("three_each", both)),
                (refused + (accepted or 0) if chain else None, Mistake("flor_added", added)),
            ]
        else:
            envido = tr("That is the price of refusing an envido; a flor costs more.")
            slips = [
                (accepted, Mistake("as_accepted", tr("That is its price if accepted."))),
                (LONE_FLOR, lone),
                (0, Mistake("refusal_is_free", tr("Refusing is never free."))),
                (1, Mistake("refusal_always_one", envido)),
            ]
        other = tr("Flor has prices of its own: go by the last call and its answer.")
        return match_mistake(answer, slips, Mistake("flor_price", other))


class FlorResto(FlorKind, FaltaValue):
    id, skill, title = "flor_resto", "flor_stakes", tr("What contraflor al resto pays")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        falta = super().deal(rng, rules, difficulty)  # for its score
        script = "contraflor " * (difficulty == 3) + "contraflor_al_resto quiero"
        hands, actions = two_flors(rng), parse_actions(script)
        seat = 0 if Hand.from_cards(hands, rules).play_all(actions).points[0] else 1
        score = falta.score if seat == falta.seat else falta.score[::-1]
        return Situation(hands, actions, seat, score)

    def prompt(self, question: Question) -> Prompt:
        text = tr("You win this contraflor al resto. How many points do you score?")
        scene = Scene(view=question.view(), score=True)
        usual = question.rules.falta == DEFAULT_RULES.falta
        house = None if usual else state_rule(question.rules, "falta")
        return Prompt(joined(house, text), scene, Number())

    def explain(self, question: Question) -> Message:
        chain = question.hand().table.bets.chain
        return joined(explain_flor_accepted(chain), super().explain(question))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        # As a falta envido at the same score, whose slips are the same.
        envido = replace(
            question,
            rules=replace(question.rules, flor=False),
            actions=(Call.FALTA_ENVIDO, Call.QUIERO),
        )
        mistake = super().diagnose(envido, answer)
        if mistake.name != "falta_sum":
            return mistake
        return Mistake("resto_sum", tr("Al resto has no fixed price: work it out from the score."))


_OFFERED = (Call.ENVIDO, Call.CONTRAFLOR, Call.CONTRAFLOR_AL_RESTO, Call.TRUCO)


class FlorCalls(FlorKind):
    id, skill, title = "flor_calls", "flor_stakes", tr("What may be said after a flor")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        case = by_difficulty(
            rng,
            difficulty,
            ("theirs", "mine", "both"),
            ("theirs", "both", "contraflor", "none"),
            ("contraflor", "quiero", "contraflor no_quiero", "theirs"),
        )
        if case in ("mine", "theirs"):
            return Situation(one_flor(rng, holder=int(case == "theirs")))
        if case == "none":
            return Situation(plain_deal(rng))
        if case == "both":
            return Situation(two_flors(rng), seat=1)
        return Situation(two_flors(rng), parse_actions(case))

    def _answer(self, question: Question) -> Call:
        legal = question.hand().legal()
        return next(call for call in _OFFERED if call in legal)

    def prompt(self, question: Question) -> Prompt:
        view, answer = question.view(), self._answer(question)
        calls = [call for call in _OFFERED if call is answer or call not in view.legal()]
        return Prompt(
            joined(WITH_FLOR, tr("It is your turn. Which of these may you call?")),
            Scene((Row(tr("Your cards"), view.held),), view),
            Choose(tuple((call, call_name(call)) for call in calls)),
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        return (self._answer(question),)

    def explain(self, question: Question) -> Message:
        return {
            Call.ENVIDO: tr("Nobody has a flor, so envido is open as usual."),
            Call.CONTRAFLOR: tr("You have a flor too, so you may raise before anything else."),
            Call.CONTRAFLOR_AL_RESTO: tr("A contraflor waits, and only al resto goes above it."),
            Call.TRUCO: tr("The flor is settled. There is no envido, but truco goes on as usual."),
        }[self._answer(question)]

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        reason = view.table.why_not(Call(answer), view.held)
        assert reason is not None
        if reason is not Refusal.NO_FLOR_TO_ANSWER:
            return Mistake(reason.name.lower(), sentence(why_refused(reason)))
        if len(view.table.setup.flors) == 2:
            return Mistake("flor_reopened", tr("A flor that is settled cannot be raised again."))
        return Mistake("contraflor_alone", tr("A contraflor takes two flors, one on each side."))


KINDS = (FlorValue(), FlorResto(), FlorCalls())
