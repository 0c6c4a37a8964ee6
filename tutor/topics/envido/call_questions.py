"""Questions on calling envido: when, and for how much."""

from dataclasses import replace
from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.bets import envido_chains
from tutor.engine.calls import Call, Chain
from tutor.engine.counting import is_flor
from tutor.engine.errors import Refusal
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules, buenas_from, falta_is_match, falta_value
from tutor.engine.stakes import chain_accepted, chain_refused
from tutor.engine.view import View
from tutor.questions.model.dealing import by_difficulty, draw, plain_deal, scripted, until
from tutor.questions.model.question import (
    DealtKind,
    Mistake,
    Prompt,
    Question,
    Situation,
    match_mistake,
)
from tutor.questions.model.replies import YES_NO, Number
from tutor.text.bets import explain_accepted, explain_falta, explain_refused
from tutor.text.messages import Message, joined, points, sentence, tr
from tutor.text.moves import why_refused


class ChainValue(DealtKind):
    id, skill, title = "chain_value", "envido_stakes", tr("What the calls pay")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        lengths = ((1, 2), (2,), (3, 4))[difficulty - 1]
        chain = rng.choice([chain for chain in envido_chains() if len(chain) in lengths])
        accepted = chain_accepted(chain) is not None and rng.random() < 0.6
        script = " ".join((*chain, Call.QUIERO if accepted else Call.NO_QUIERO))
        return scripted(plain_deal(rng), script, rng.randrange(2))

    def _parts(self, question: Question) -> tuple[Chain, bool]:
        return question.hand().table.bets.chain, question.actions[-1] is Call.QUIERO

    def prompt(self, question: Question) -> Prompt:
        if self._parts(question)[1]:
            text = tr("How many points does the better count win?")
        else:
            text = tr("How many points does the last caller score?")
        return Prompt(text, Scene(view=question.view()), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(sum(question.hand().points)),)

    def explain(self, question: Question) -> Message:
        chain, accepted = self._parts(question)
        return explain_accepted(chain) if accepted else explain_refused(chain)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        chain, accepted = self._parts(question)
        if accepted:
            last = tr("You counted only the last call; they all add up.")
            slips = [
                (chain_accepted(chain[-1:]), Mistake("last_call_only", last)),
                (chain_refused(chain), Mistake("as_refused", tr("That is its price if refused."))),
            ]
            other = tr("You added it up wrongly: each envido is 2 and the real envido is 3.")
        else:
            one = tr("Only a first call is refused for 1; a raise accepts what came before.")
            slips = [
                (
                    chain_accepted(chain),
                    Mistake("as_accepted", tr("That is its price if accepted.")),
                ),
                (0, Mistake("refusal_is_free", tr("Refusing is never free."))),
                (1, Mistake("refusal_always_one", one)),
            ]
            other = tr("You priced the refusal wrongly: leave out the last call, and only that.")
            if len(chain) == 1:
                other = tr("You charged for a bet that was never accepted.")
        return match_mistake(answer, slips, Mistake("chain_sum", other))


class FaltaValue(DealtKind):
    id, skill, title = "falta_value", "falta", tr("What the falta pays")
    depends_on = ("falta",)

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        half, target = buenas_from(rules), rules.target
        leader = by_difficulty(
            rng,
            difficulty,
            range(half + 1, target - 1),
            range(1, target),
            (half - 1, half, target - 1),
        )
        behind = rng.randrange(leader)
        opening = "" if difficulty < 3 else rng.choice(["envido ", "envido real_envido "])
        found = scripted(plain_deal(rng), f"{opening}falta_envido quiero")
        seat = 0 if Hand.from_cards(found.hands).play_all(found.actions).points[0] else 1
        mine_first = (behind, leader) if rng.random() < 0.7 else (leader, behind)
        return found._replace(seat=seat, score=mine_first[::-1] if seat else mine_first)

    def prompt(self, question: Question) -> Prompt:
        rules = question.rules
        house = {
            "match": None,
            "leader": tr("House rule: the falta goes by the leader."),
            "trailer": tr("House rule: the falta goes by the side behind."),
        }[rules.falta]
        text = tr("You win this falta envido. How many points do you score?")
        return Prompt(joined(house, text), Scene(view=question.view(), score=True), Number())

    def solve(self, question: Question) -> tuple[str, ...]:
        return (str(question.hand().points[question.seat]),)

    def explain(self, question: Question) -> Message:
        scored = tr("You score {value}.", value=points(question.hand().points[question.seat]))
        return joined(explain_falta(question.rules, question.score, question.seat), scored)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        rules, score, seat = question.rules, question.score, question.seat
        value, chain = falta_value(rules, score, seat), question.hand().table.bets.chain
        by_leader = falta_value(replace(rules, falta="leader"), score, seat)
        by_trailer = falta_value(replace(rules, falta="trailer"), score, seat)
        leader = tr("You took what the leader lacks.")
        if falta_is_match(rules, score):
            leader = tr("You took what the leader lacks, but that is the rule for buenas.")
        added = tr("You added the earlier calls; the falta replaces them.")
        past = tr("That would take you past the target; you score only what you lack.")
        # True however they came to it, and 30 is likelier the whole game than a sum.
        if int(answer) in (value, rules.target) and score[seat] + int(answer) > rules.target:
            return Mistake("past_target", past)
        slips = [
            (by_leader, Mistake("falta_by_leader", leader)),
            (by_trailer, Mistake("falta_by_trailer", tr("You took what the side behind lacks."))),
            (value + (chain_accepted(chain[:-1]) or 0), Mistake("falta_added", added)),
        ]
        other = tr("The falta has no fixed price: work it out from the score.")
        return match_mistake(answer, slips, Mistake("falta_sum", other))


def explain_envido_timing(view: View) -> Message:
    """Whether the seat to act may open envido, and why."""
    if reason := view.table.why_not(Call.ENVIDO, view.held):
        return sentence(why_refused(reason))
    if view.table.bets.truco:
        return tr("You still hold three cards and the truco is not accepted: envido comes first.")
    return tr("It is your turn, you have not played a card, and no truco has been accepted.")


_TIMING_SLIPS = {
    Refusal.ENVIDO_AFTER_CARD: tr("You overlooked that you have already played a card."),
    Refusal.ENVIDO_AFTER_TRUCO: tr("You overlooked the accepted truco."),
    Refusal.ENVIDO_ALREADY_PLAYED: tr("You overlooked that envido was already called."),
    Refusal.ENVIDO_AFTER_FLOR: tr("You overlooked the flor."),
}


class MayEnvido(DealtKind):
    id, skill, title = "may_envido", "envido_timing", tr("When envido is allowed")
    depends_on = ("flor",)

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        if rules.flor and difficulty == 3 and rng.random() < 0.3:
            mine = plain_deal(rng)[0]
            return Situation((mine, until(lambda: draw(rng, 3, without=mine), is_flor)))
        script = by_difficulty(
            rng,
            difficulty,
            ("", "card", "card", "card card"),
            ("truco", "card", "truco quiero", "envido no_quiero card"),
            ("truco", "truco", "card truco", "card truco quiero"),
        )
        return scripted(plain_deal(rng), script)

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        scene = Scene((Row(tr("Your cards"), view.held),), view)
        return Prompt(tr("It is your turn. May you call envido?"), scene, YES_NO)

    def solve(self, question: Question) -> tuple[str, ...]:
        return ("yes" if Call.ENVIDO in question.hand().legal() else "no",)

    def explain(self, question: Question) -> Message:
        return explain_envido_timing(question.view())

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        if reason := view.table.why_not(Call.ENVIDO, view.held):
            return Mistake(reason.name.lower(), _TIMING_SLIPS[reason])
        if view.table.bets.truco:
            text = tr(
                "You closed envido too soon: calling truco does not close it, accepting does."
            )
            return Mistake("truco_closes_envido", text)
        if view.table.tricks.current:
            text = tr("You closed envido too soon: your own card closes it, not your rival's.")
            return Mistake("rival_card_closes_envido", text)
        text = tr("You held back, but envido may be called with any cards, good or bad.")
        return Mistake("needs_a_count", text)


KINDS = (ChainValue(), FaltaValue(), MayEnvido())
