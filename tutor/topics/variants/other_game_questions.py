"""Questions on what a turned card promotes, in two games that are not ours."""

from random import Random

from tutor.art.scene import Row, Scene
from tutor.engine.cards import DECK, LEVELS, Card, Cards
from tutor.engine.rules import Rules
from tutor.questions.model.dealing import by_difficulty, draw, shuffled, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.text.messages import Message, joined, tr
from tutor.topics.odds.chance_questions import TOP_FOUR
from tutor.topics.variants.other_games import (
    PAULISTA_RANKS,
    PIEZA_COUNTS,
    explain_muestra,
    explain_vira,
    french_name,
    french_picture,
    french_rank,
    manilhas,
    paulista_ladder,
    piezas,
    strongest,
    uruguayan_ladder,
)


def _parts(question: Question) -> tuple[Card, Cards]:
    (turned,), held = question.hands
    return turned, held


class ViraWins(DealtKind):
    id, skill, title = "vira_wins", "other_trucos", tr("Another game: Truco Paulista")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        # The vira's number, where it is a tricky one, and how many manilhas are held.
        numbers, promoted = by_difficulty(
            rng,
            difficulty,
            [((4, 5, 6), 1)],
            [((7, 10, 11, 12), 1), ((4, 5, 6), 2)],
            [((3,), 1), ((1, 2, 3, 7, 10), 2), ((4, 5), 0)],
        )
        vira = rng.choice([card for card in DECK if card.number in numbers])
        top, ladder = manilhas(vira), paulista_ladder(vira)
        high = [c for c in DECK if c not in (*top, vira) and c.number in (1, 2, 3, vira.number)]
        held = until(
            lambda: (*rng.sample(top, promoted), *rng.sample(high, 3 - promoted)),
            lambda cards: len(strongest(ladder, cards)) == 1,
        )
        return Situation(((vira,), shuffled(rng, held)))

    def prompt(self, question: Question) -> Prompt:
        vira, held = _parts(question)
        pictures = french_picture((vira,), tr("The vira")), french_picture(held, tr("Your cards"))
        return Prompt(
            tr("Another game: Truco Paulista. With this vira, which of your cards is strongest?"),
            Scene(pictures=pictures),
            Choose(tuple((f"french_{card}", french_name(card)) for card in held)),
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        vira, held = _parts(question)
        return tuple(f"french_{card}" for card in strongest(paulista_ladder(vira), held))

    def explain(self, question: Question) -> Message:
        vira, held = _parts(question)
        promoted = sum(card in manilhas(vira) for card in held)
        rule = (
            tr("You hold none, so the plain order decides: {ranks}."),
            tr("A manilha beats every other card."),
            tr("Between manilhas the suit decides: clubs, hearts, spades, diamonds."),
        )[promoted]
        ranks = joined(*map(french_rank, PAULISTA_RANKS), by=", ")
        return joined(explain_vira(vira), rule.given(ranks=ranks))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (vira, held), card = _parts(question), Card(answer.removeprefix("french_"))
        if card in manilhas(vira):
            return Mistake("manilha_suit", tr("That is a manilha, but of a weaker suit."))
        if card.number == vira.number:
            return Mistake("vira_promoted", tr("You promoted the vira's own rank, not the next."))
        if set(held) & set(manilhas(vira)):
            return Mistake("missed_manilha", tr("You overlooked a manilha."))
        return Mistake("paulista_order", tr("That card is no manilha, and another ranks higher."))


class MuestraWins(DealtKind):
    id, skill, title = "muestra_wins", "other_trucos", tr("Another game: Uruguayan Truco")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        case = by_difficulty(
            rng, difficulty, ("one",), ("one", "two", "none"), ("rey", "two", "none")
        )
        muestra = rng.choice([c for c in DECK if (c.number in PIEZA_COUNTS) == (case == "rey")])
        top = piezas(muestra)
        ours = rng.choice([card for card in TOP_FOUR if card != muestra])
        chosen = {
            "one": [rng.choice(top)],
            "two": rng.sample(top, 2),
            "rey": [card for card in top if card.number not in PIEZA_COUNTS],
            "none": [rng.choice([c for c in DECK if _is_decoy(c, muestra)])],
        }[case]
        rest = draw(rng, 2 - len(chosen), (*top, *chosen, *TOP_FOUR, muestra))
        return Situation(((muestra,), shuffled(rng, (*chosen, ours, *rest))))

    def prompt(self, question: Question) -> Prompt:
        muestra, held = _parts(question)
        return Prompt(
            tr(
                "Another game: Uruguayan Truco. With this muestra, which of your three cards is "
                "strongest?"
            ),
            Scene((Row(tr("The muestra"), (muestra,)),)),
            Choose(cards=held),
        )

    def solve(self, question: Question) -> tuple[str, ...]:
        muestra, held = _parts(question)
        return strongest(uruguayan_ladder(muestra), held)

    def explain(self, question: Question) -> Message:
        muestra, held = _parts(question)
        if set(held) & set(piezas(muestra)):
            rule = tr("In our game nothing is turned up, and the {card} would win.")
        else:
            rule = tr("You hold none, so the {card} wins, as it would in our game.")
        return joined(explain_muestra(muestra), rule.given(card=strongest(LEVELS, held)[0]))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (muestra, held), card = _parts(question), Card(answer)
        top = piezas(muestra)
        if card in top:
            return Mistake("pieza_order", tr("That is a pieza, but you hold a stronger one."))
        if card.suit is muestra.suit and card not in TOP_FOUR:
            return Mistake("whole_suit", tr("You promoted the whole suit; only five cards rise."))
        if set(held) & set(top):
            return Mistake("missed_pieza", tr("You overlooked a pieza."))
        return Mistake("ladder_below", tr("That card is no pieza, and another ranks higher."))


def _is_decoy(card: Card, muestra: Card) -> bool:
    """Of the muestra's suit, but with nothing special about it."""
    return card.suit is muestra.suit and card not in (*piezas(muestra), *TOP_FOUR, muestra)


KINDS = (ViraWins(), MuestraWins())
