"""How cards rank in two other games called Truco, which we explain and ask about but never play.

Paulista's French cards are held as our own 40: bastos stand for clubs, copas for hearts, oros for
diamonds, and 10, 11 and 12 for Q, J and K.

Paulista's order was checked against excerpts of ordemtruco.com and argiegames.com, and its bets
against miniTruco's rules and gamingsquad.net, which alone puts Q above J. The Uruguayan game was
checked against excerpts of pagat.com/put/truco_ur.html, the CBTG's rules for Truco de Amostra and
rsgauderio.blogspot.com.
"""

from random import Random

from tutor.art.french import french_svg
from tutor.art.scene import Picture, Row, Scene
from tutor.engine.cards import DECK, LEVELS, Card, Cards, Suit
from tutor.engine.rules import Rules
from tutor.questions.model.dealing import TOP_FOUR, by_difficulty, draw, shuffled, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.text.messages import Message, joined, tr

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
