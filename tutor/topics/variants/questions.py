"""Questions on another table's house rules, and on two other Trucos that we never play.

Paulista's French cards are held as our own 40: bastos stand for clubs, copas for hearts, oros for
diamonds, and 10, 11 and 12 for Q, J and K.

Paulista's order was checked against excerpts of ordemtruco.com and argiegames.com, and its bets
against miniTruco's rules and gamingsquad.net, which alone puts Q above J. The Uruguayan game was
checked against excerpts of pagat.com/put/truco_ur.html, the CBTG's rules for Truco de Amostra and
rsgauderio.blogspot.com.
"""

from abc import abstractmethod
from dataclasses import replace
from random import Random

from tutor.art.french import french_svg
from tutor.art.scene import Picture, Row, Scene
from tutor.engine.cards import DECK, LEVELS, Card, Cards, Suit, of_suit
from tutor.engine.counting import flor_count, is_flor
from tutor.engine.rules import CHOICES, DEFAULT_RULES, Rules, buenas_from, parse_rules
from tutor.questions.model import dealing
from tutor.questions.model.mistakes import miscount, miscounted_flor
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, Number, choose_among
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
        return Rules(
            target=dealing.by_difficulty(rng, difficulty, (24, 40), (24, 12, 40), (15, 12, 24))
        )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        calls = rng.choice(["truco", "truco retruco", "truco retruco vale_cuatro"])
        found = dealing.scripted(dealing.plain_deal(rng), f"{calls} no_quiero")
        won = found.hand().points
        half, target = buenas_from(rules), rules.target
        easy = half - 2, half + 2, target
        middling = half - 1, half, target - 1, target
        hard = half - 1, half, half, target + (max(won) > 1)
        after = dealing.by_difficulty(rng, difficulty, easy, middling, hard)
        seat, mine, theirs = won.index(max(won)), after - max(won), rng.randrange(half)
        return found._replace(seat=seat, score=(theirs, mine) if seat else (mine, theirs))

    def _scored(self, question: Question) -> tuple[int, int]:
        """The learner's score before, and what the refusal is worth with no target in the way."""
        paid = replace(question, score=(0, 0)).hand().points[question.seat]
        return question.score[question.seat], paid

    def prompt(self, question: Question) -> Prompt:
        before, paid = self._scored(question)
        text = tr("You had {before}, and this refusal pays you {paid}. Where do you stand?").given(
            before=before, paid=points(paid)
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
            return Situation(dealing.plain_deal(rng))
        # With no figure, since one would give the same count under both rules.
        plain = dealing.until(
            lambda: dealing.one_flor(rng, holder=0), lambda h: all(c.pips for c in h[0])
        )
        return Situation(dealing.one_flor(rng, holder=0) if difficulty == 2 else plain)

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
        tiers = (("leader", "trailer"), CHOICES["falta"], ("match", "trailer"))
        falta = dealing.by_difficulty(rng, difficulty, *tiers)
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


Ladder = tuple[Cards, ...]  # strongest first; the cards on one step tie

PAULISTA_RANKS = (3, 2, 1, 12, 11, 10, 7, 6, 5, 4)
_MANILHA_SUITS = (Suit.BASTOS, Suit.COPAS, Suit.ESPADAS, Suit.OROS)
_LETTERS = {1: "A", 10: "Q", 11: "J", 12: "K"}
_FRENCH_NAMES = {
    Suit.BASTOS: tr("{rank} of clubs"),
    Suit.COPAS: tr("{rank} of hearts"),
    Suit.ESPADAS: tr("{rank} of spades"),
    Suit.OROS: tr("{rank} of diamonds"),
}

PIEZA_COUNTS = {2: 30, 4: 29, 5: 28, 11: 27, 10: 27}  # strongest first, with what each counts
_STAND_IN = 12


def french_rank(number: int) -> str:
    """As it is printed on a French card."""
    return _LETTERS.get(number, str(number))


def french_name(card: Card) -> Message:
    rank = tr("Ace") if card.number == 1 else french_rank(card.number)
    return _FRENCH_NAMES[card.suit].given(rank=rank)


def french_picture(cards: Cards, label: Message | None = None) -> Picture:
    """These cards as French ones, in a row."""
    svg = french_svg([(french_rank(card.number), card.suit) for card in cards])
    return Picture(svg, joined(tuple(map(french_name, cards))), 67 * len(cards) - 7, label)


def manilhas(vira: Card) -> Cards:
    """The four of the next rank up, strongest first. After the top rank comes the bottom one."""
    number = PAULISTA_RANKS[PAULISTA_RANKS.index(vira.number) - 1]
    return tuple(Card(f"{number}{suit}") for suit in _MANILHA_SUITS)


def piezas(muestra: Card) -> Cards:
    """Strongest first. If the muestra is one of them, its suit's rey takes that place."""
    numbers = (_STAND_IN if number == muestra.number else number for number in PIEZA_COUNTS)
    return tuple(Card(f"{number}{muestra.suit}") for number in numbers)


def _promote(top: Cards, turned: Card, ladder: Ladder) -> Ladder:
    rest = (tuple(card for card in step if card not in (*top, turned)) for step in ladder)
    return (*((card,) for card in top), *(step for step in rest if step))


def paulista_ladder(vira: Card) -> Ladder:
    plain = tuple(tuple(Card(f"{n}{suit}") for suit in _MANILHA_SUITS) for n in PAULISTA_RANKS)
    return _promote(manilhas(vira), vira, plain)


def uruguayan_ladder(muestra: Card) -> Ladder:
    return _promote(piezas(muestra), muestra, LEVELS)


def strongest(ladder: Ladder, cards: Cards) -> Cards:
    """Those of `cards` that stand highest on this ladder."""
    return next(found for step in ladder if (found := tuple(c for c in cards if c in step)))


def explain_vira(vira: Card) -> Message:
    """Which cards this vira promotes."""
    if vira.number == PAULISTA_RANKS[0]:
        text = tr("Nothing ranks above {turned}, so it starts again: each {rank} is a manilha.")
    else:
        text = tr("The rank just above {turned} is {rank}, so each {rank} is a manilha.")
    return text.given(turned=french_rank(vira.number), rank=french_rank(manilhas(vira)[0].number))


def explain_muestra(muestra: Card) -> Message:
    """Which cards this muestra promotes."""
    if muestra.number in PIEZA_COUNTS:
        text = tr(
            "The {card} would be a pieza, but it is the muestra, so the rey of its suit takes its "
            "place. The piezas, strongest first: {numbers} of {suit}."
        )
    else:
        text = tr("The muestra is the {card}. The piezas, strongest first: {numbers} of {suit}.")
    numbers = tuple(card.number for card in piezas(muestra))
    return text.given(card=muestra, numbers=numbers, suit=muestra.suit)


class ViraWins(DealtKind):
    id, skill, title = "vira_wins", "other_trucos", tr("Another game: Truco Paulista")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        # The vira's number, where it is a tricky one, and how many manilhas are held.
        easy = [((4, 5, 6), 1)]
        middling = [((7, 10, 11, 12), 1), ((4, 5, 6), 2)]
        hard = [((3,), 1), ((1, 2, 3, 7, 10), 2), ((4, 5), 0)]
        numbers, promoted = dealing.by_difficulty(rng, difficulty, easy, middling, hard)
        vira = rng.choice([card for card in DECK if card.number in numbers])
        top, ladder = manilhas(vira), paulista_ladder(vira)
        high = [c for c in DECK if c not in (*top, vira) and c.number in (1, 2, 3, vira.number)]
        held = dealing.until(
            lambda: (*rng.sample(top, promoted), *rng.sample(high, 3 - promoted)),
            lambda cards: len(strongest(ladder, cards)) == 1,
        )
        return Situation(((vira,), dealing.shuffled(rng, held)))

    def prompt(self, question: Question) -> Prompt:
        (vira,), held = question.hands
        pictures = french_picture((vira,), tr("The vira")), french_picture(held, tr("Your cards"))
        text = tr("Another game: Truco Paulista. With this vira, which of your cards is strongest?")
        options = tuple((f"french_{card}", french_name(card)) for card in held)
        return Prompt(text, Scene(pictures=pictures), Choose(options))

    def solve(self, question: Question) -> tuple[str, ...]:
        (vira,), held = question.hands
        return tuple(f"french_{card}" for card in strongest(paulista_ladder(vira), held))

    def explain(self, question: Question) -> Message:
        (vira,), held = question.hands
        promoted = sum(card in manilhas(vira) for card in held)
        rule = (
            tr("You hold none, so the plain order decides: {ranks}."),
            tr("A manilha beats every other card."),
            tr("Between manilhas the suit decides: clubs, hearts, spades, diamonds."),
        )[promoted]
        ranks = joined(*map(french_rank, PAULISTA_RANKS), by=", ")
        return joined(explain_vira(vira), rule.given(ranks=ranks))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (vira,), held = question.hands
        card = Card(answer.removeprefix("french_"))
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
        tiers = (("one",), ("one", "two", "none"), ("rey", "two", "none"))
        case = dealing.by_difficulty(rng, difficulty, *tiers)
        muestra = rng.choice([c for c in DECK if (c.number in PIEZA_COUNTS) == (case == "rey")])
        top = piezas(muestra)
        ours = rng.choice([card for card in dealing.TOP_FOUR if card != muestra])
        plain = [c for c in of_suit(muestra.suit) if c not in (*top, *dealing.TOP_FOUR, muestra)]
        chosen = {
            "one": [rng.choice(top)],
            "two": rng.sample(top, 2),
            "rey": [card for card in top if card.number not in PIEZA_COUNTS],
            "none": [rng.choice(plain)],
        }[case]
        rest = dealing.draw(rng, 2 - len(chosen), (*top, *chosen, *dealing.TOP_FOUR, muestra))
        return Situation(((muestra,), dealing.shuffled(rng, (*chosen, ours, *rest))))

    def prompt(self, question: Question) -> Prompt:
        (muestra,), held = question.hands
        text = tr(
            "Another game: Uruguayan Truco. With this muestra, which of your three cards is "
            "strongest?"
        )
        return Prompt(text, Scene((Row(tr("The muestra"), (muestra,)),)), Choose(cards=held))

    def solve(self, question: Question) -> tuple[str, ...]:
        (muestra,), held = question.hands
        return strongest(uruguayan_ladder(muestra), held)

    def explain(self, question: Question) -> Message:
        (muestra,), held = question.hands
        if set(held) & set(piezas(muestra)):
            rule = tr("In our game nothing is turned up, and the {card} would win.")
        else:
            rule = tr("You hold none, so the {card} wins, as it would in our game.")
        return joined(explain_muestra(muestra), rule.given(card=strongest(LEVELS, held)[0]))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (muestra,), held = question.hands
        card = Card(answer)
        top = piezas(muestra)
        if card in top:
            return Mistake("pieza_order", tr("That is a pieza, but you hold a stronger one."))
        if card.suit is muestra.suit and card not in dealing.TOP_FOUR:
            return Mistake("whole_suit", tr("You promoted the whole suit; only five cards rise."))
        if set(held) & set(top):
            return Mistake("missed_pieza", tr("You overlooked a pieza."))
        return Mistake("ladder_below", tr("That card is no pieza, and another ranks higher."))


KINDS = (RuleTarget(), RuleFlor(), RuleFalta(), RuleMazo(), ViraWins(), MuestraWins())
