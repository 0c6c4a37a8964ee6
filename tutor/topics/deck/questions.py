"""Questions on the deck, the deal and the first tricks, for someone who knows no ladder yet."""

from random import Random
from typing import ClassVar, NamedTuple

from tutor.art.deck import edges_picture, pinta
from tutor.art.scene import Picture, Row, Scene
from tutor.art.seating import SeatingPlan, seating_svg
from tutor.engine.cards import Card, Cards, Suit
from tutor.engine.counting import is_flor
from tutor.engine.hand import Hand
from tutor.engine.rules import Rules
from tutor.engine.tricks import judge_trick
from tutor.questions.model.dealing import by_difficulty, draw, scripted, shuffled, until
from tutor.questions.model.mistakes import LOSER_LEADS, ONE_TRICK
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, choose_among
from tutor.questions.model.shared_kinds import against_lead
from tutor.text.cards import FIGURES, SUIT_LOOKS
from tutor.text.messages import Message, capital, joined, tr, trn
from tutor.text.tricks import explain_lead, explain_trick

PLAIN_NUMBERS = (4, 5, 6, 10, 11, 12)  # among these, the higher number wins in every suit
BY_PINTA = sorted(Suit, key=pinta)
_FIGURE_LOOKS = tr("The sota (10) stands, the caballo (11) rides and the rey (12) wears a crown.")


def spoken_name(card: Card) -> Message:
    """As it is said: “rey de oros”, not “12 de oros”."""
    return tr("{figure} de {suit}", figure=FIGURES.get(card.number, card.number), suit=card.suit)


def breaks(suit: Suit) -> Message:
    """The suit's pinta, in words."""
    return trn("{n} break", "{n} breaks", pinta(suit)) if pinta(suit) else tr("no breaks")


def _plain_cards(rng: Random, count: int) -> Cards:
    """No two share a number, so none tie."""
    numbers = rng.sample(PLAIN_NUMBERS, count)
    return tuple(Card(f"{number}{rng.choice(BY_PINTA)}") for number in numbers)


class NameCard(DealtKind):
    id, skill, title = "name_card", "deck", tr("Find the card")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        def unalike(pair: Cards) -> bool:
            differ = pair[0].suit is not pair[1].suit and pair[0].number != pair[1].number
            return differ and all(card.is_figure == (difficulty > 1) for card in pair)

        card, other = until(lambda: draw(rng, 2), unalike)
        lookalikes = Card(f"{card.number}{other.suit}"), Card(f"{other.number}{card.suit}")
        return Situation(((card,), shuffled(rng, (card, other, *lookalikes))))

    def prompt(self, question: Question) -> Prompt:
        (card,), cards = question.hands
        text = tr("Find this card: {name}.", name=spoken_name(card))
        return Prompt(text, Scene(), Choose(cards=cards))

    def solve(self, question: Question) -> tuple[str, ...]:
        return question.hands[0]

    def explain(self, question: Question) -> Message:
        card = question.hands[0][0]
        return joined(SUIT_LOOKS[card.suit], _FIGURE_LOOKS if card.is_figure else None)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        picked = Card(answer)
        if picked.suit is not question.hands[0][0].suit:
            return Mistake("wrong_suit", tr("You picked the {card}: another suit.", card=picked))
        text = tr("You picked the {card}: right suit, wrong number.", card=picked)
        return Mistake("wrong_number", text)


class ReadPinta(DealtKind):
    id, skill, title = "read_pinta", "deck", tr("Read la pinta")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        size, suits = ((1, 1), (3, 3), (3, 2))[difficulty - 1]
        cards = until(lambda: draw(rng, size), lambda c: len({card.suit for card in c}) == suits)
        return Situation((cards,))

    def _asked(self, question: Question) -> Suit:
        suits = [card.suit for card in question.hands[0]]
        return max(suits, key=suits.count) if question.difficulty == 3 else suits[len(suits) // 2]

    def prompt(self, question: Question) -> Prompt:
        text = (
            tr("Only the top edge of this card shows. What suit is it?"),
            tr("Three cards show their top edges. What suit is the middle one?"),
            tr("Two of these three cards are of the same suit. Which suit?"),
        )[question.difficulty - 1]
        reply = Choose(tuple((suit.name.lower(), capital(suit)) for suit in Suit))
        cards = question.hands[0]
        suits = [card.suit for card in cards]
        alt = tr("Only the top of each frame shows: {breaks}.", breaks=[*map(breaks, suits)])
        edges = (Picture(edges_picture(suits), alt, 260),)
        row = Row(None, cards, tuple(card for card in cards if card.suit is self._asked(question)))
        return Prompt(text, Scene(pictures=edges), reply, Scene((row,), pictures=edges))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (self._asked(question).name.lower(),)

    def explain(self, question: Question) -> Message:
        suit = self._asked(question)
        text = tr("The line has {breaks}, so it is {suit}. From none to three: {suits}.")
        return text.given(breaks=breaks(suit), suit=suit, suits=BY_PINTA)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        picked = Suit[answer.upper()]
        if any(card.suit is picked for card in question.hands[0]):
            return Mistake("wrong_edge", tr("That is the suit of another of these cards."))
        if pinta(picked) == pinta(self._asked(question)) + 1:
            text = tr("Count the gaps in the line, not its pieces: {suit} would have {breaks}.")
            return Mistake("counted_pieces", text.given(suit=picked, breaks=breaks(picked)))
        text = tr("A card of {suit} would have {breaks}.", suit=picked, breaks=breaks(picked))
        return Mistake("wrong_pinta", text)


class TakeTrick(DealtKind):
    id, skill, title = "take_trick", "tricks", tr("Take the trick")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        winners = by_difficulty(rng, difficulty, [1], [1], [0, 1])

        def fits(cards: Cards) -> bool:
            led, *mine = cards
            lures = [card for card in mine if card.suit is led.suit]
            return (
                len(self._winners(led, tuple(mine))) == winners
                and (difficulty == 1 or (len(lures) == 1 and lures[0].strength < led.strength))
                and (difficulty < 3 or led.is_figure)
            )

        cards = until(lambda: _plain_cards(rng, 4), fits)
        return Situation((cards[:1], cards[1:]))

    def _winners(self, led: Card, mine: Cards) -> Cards:
        return tuple(card for card in mine if judge_trick(0, (led, card)).winner == 1)

    def prompt(self, question: Question) -> Prompt:
        return against_lead(tr("Which of your cards would take this trick?"), *question.hands)

    def solve(self, question: Question) -> tuple[str, ...]:
        return self._winners(question.hands[0][0], question.hands[1]) or ("none",)

    def explain(self, question: Question) -> Message:
        (led,), mine = question.hands
        best = max(mine, key=lambda card: card.strength)
        text = tr("Among these cards the higher number wins, whatever the suit.")
        return joined(explain_trick(judge_trick(0, (led, best)), 1), text)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        led = question.hands[0][0]
        if answer == "none":
            return Mistake("missed_winner", tr("One of them does: any suit may take the trick."))
        card = Card(answer)
        if card.suit is led.suit:
            text = tr("You matched the suit, but that is not needed, and wins nothing.")
            return Mistake("followed_suit", text)
        text = tr("The {card} has a lower number than the {led}.", card=card, led=led)
        return Mistake("lower_card", text)


class HandSoFar(DealtKind):
    id, skill, title = "hand_so_far", "tricks", tr("Follow a hand")
    asks = tr("These cards have been played. What now?")
    marks_tricks_up_to = 1
    reply = choose_among(
        you_lead=tr("You lead the next trick"),
        rival_leads=tr("Your rival leads the next trick"),
        you_won=tr("You have won the hand"),
        rival_won=tr("Your rival has won the hand"),
    )

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        # Whether each trick goes to whoever took the first.
        same = by_difficulty(rng, difficulty, ("y", "yy"), ("yy", "yn"), ("yn", "yny", "ynn"))

        def fits(cards: Cards) -> bool:
            taken = [cards[i].strength > cards[i + 3].strength for i in range(len(same))]
            flor = is_flor(cards[:3]) or is_flor(cards[3:])
            return not flor and [one == taken[0] for one in taken] == [s == "y" for s in same]

        cards = until(lambda: _plain_cards(rng, 6), fits)
        return scripted((cards[:3], cards[3:]), "card " * 2 * len(same), rng.randrange(2))

    def solve(self, question: Question) -> tuple[str, ...]:
        hand = question.hand()
        if hand.finished:
            return ("you_won" if hand.points[question.seat] else "rival_won",)
        return ("you_lead" if hand.to_act == question.seat else "rival_leads",)

    def explain(self, question: Question) -> Message:
        hand, seat = question.hand(), question.seat
        done = hand.table.tricks.done
        return joined(
            *(explain_trick(trick, seat) for trick in done),
            tr("Two tricks win the hand.") if hand.finished else explain_lead(done[-1], seat),
        )

    def diagnose(self, question: Question, answer: str) -> Mistake:
        over, said_over = question.hand().finished, answer.endswith("won")
        if over and said_over:
            return ONE_TRICK
        if over:
            text = tr("You played on, but the hand ends as soon as someone has two tricks.")
            return Mistake("played_on", text)
        if said_over:
            return Mistake("ended_early", tr("You stopped too soon: nobody has two tricks yet."))
        return LOSER_LEADS


NAMES = ("Ana", "Beto", "Cami", "Dani", "Eva", "Fabi")  # by chair, going round to the right
# Each part in a deal, as a seat counted from mano.
MANO, DEALER, CUTTER, NEXT_MANO = 0, -1, -2, 1
_WRONG_WAY = Mistake(
    "deal_wrong_way",
    tr("You went the wrong way round. Imagine sitting in that chair, facing the table."),
)
_DECK_SIDE = Mistake(
    "deck_side", tr("You took the wrong side of the deck: it lies on the right of whoever dealt.")
)


def seating_picture(table: SeatingPlan) -> Picture:
    """The table from above, with its description."""
    here, beyond = table.names[table.deck], table.names[(table.deck + 1) % len(table.names)]
    lies = tr("The deck lies between {one} and {other}.", one=here, other=beyond)
    text = tr("A table seen from above. Anticlockwise: {names}.", names=tuple(table.names))
    alt = joined(text, lies if table.put_down else tr("{name} has the deck.", name=here))
    return Picture(seating_svg(table), alt, 250)


class _DealCase(NamedTuple):
    text: Message
    seat: int  # the answer
    reason: Message
    mistakes: dict[int, Mistake]
    from_deck: bool = False  # the dealer is not named: only the deck on the table tells


class _AboutTheDeal(DealtKind):
    """The question's seat is the one in the bottom chair."""

    skill = "dealing"
    cases: ClassVar[tuple[_DealCase, _DealCase, _DealCase]]  # by difficulty

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        seats = rng.choice((4, 6)) if difficulty == 3 else 4
        return Situation(Hand.deal(rng, seats=seats).dealt, seat=rng.randrange(seats))

    def _case(self, question: Question) -> _DealCase:
        return self.cases[question.difficulty - 1]

    def _chair(self, question: Question, seat: int) -> int:
        return (seat - question.seat) % len(question.hands)

    def _name(self, question: Question, seat: int) -> str:
        return NAMES[self._chair(question, seat)]

    def _named(self, question: Question, text: Message) -> Message:
        parts = {"mano": MANO, "dealer": DEALER, "cutter": CUTTER, "next": NEXT_MANO}
        return text.given(**{part: self._name(question, seat) for part, seat in parts.items()})

    def _scene(self, question: Question, lit: int | None) -> Scene:
        names, dealt = NAMES[: len(question.hands)], self._case(question).from_deck
        chair = None if lit is None else self._chair(question, lit)
        table = SeatingPlan(names, self._chair(question, DEALER), put_down=dealt, lit=chair)
        return Scene(pictures=(seating_picture(table),))

    def prompt(self, question: Question) -> Prompt:
        text = self._named(question, self._case(question).text)
        names = tuple((name, joined(name)) for name in NAMES[: len(question.hands)])
        revealed = self._scene(question, self._case(question).seat)
        return Prompt(text, self._scene(question, None), Choose(names), revealed)

    def solve(self, question: Question) -> tuple[str, ...]:
        return (self._name(question, self._case(question).seat),)

    def explain(self, question: Question) -> Message:
        return self._named(question, self._case(question).reason)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        known = {self._name(question, seat): m for seat, m in self._case(question).mistakes.items()}
        other = Mistake("wrong_chair", tr("Start from whoever deals, and go one chair at a time."))
        return known.get(answer, other)


_BY_THE_DECK = tr(
    "Whoever deals leaves the deck on their right, next to mano. "
    "So {dealer} dealt, and {mano} is mano."
)


_DEALER_IS_MANO = Mistake("dealer_is_mano", tr("Whoever deals is pie, and plays last."))
_MANO_STAYS = Mistake("mano_stays", tr("That is mano in this hand, not in the next."))
_DEALER_CUTS = Mistake("dealer_cuts", tr("Nobody cuts a deck that they have shuffled."))
_DEALER_STAYS = Mistake("dealer_stays", tr("Nobody deals twice running."))


class WhoIsMano(_AboutTheDeal):
    id, title = "who_is_mano", tr("Who is mano")
    cases = (
        _DealCase(
            tr("{dealer} deals. Who is mano, and plays first?"),
            MANO,
            tr("Mano sits on the right of whoever deals, and {mano} is on the right of {dealer}."),
            {CUTTER: _WRONG_WAY, DEALER: _DEALER_IS_MANO},
        ),
        _DealCase(
            tr("The cards have been dealt, and the deck was left here. Who is mano?"),
            MANO,
            _BY_THE_DECK,
            {DEALER: _DECK_SIDE},
            from_deck=True,
        ),
        _DealCase(
            tr("{dealer} deals this hand. Who will be mano in the next one?"),
            NEXT_MANO,
            tr("{mano} is mano now. Mano moves one chair to the right after each hand: {next}."),
            {MANO: _MANO_STAYS, DEALER: _WRONG_WAY, CUTTER - 1: _WRONG_WAY},
        ),
    )


class WhoDeals(_AboutTheDeal):
    id, title = "who_deals", tr("Who cuts and who deals")
    cases = (
        _DealCase(
            tr("{dealer} has shuffled. Who cuts?"),
            CUTTER,
            tr(
                "The cut is made on the left of whoever deals: {cutter} is on the left of {dealer}."
            ),
            {MANO: _WRONG_WAY, DEALER: _DEALER_CUTS},
        ),
        _DealCase(
            tr("{dealer} deals this hand. Who will deal the next one?"),
            MANO,
            tr("The deal passes to the right, so {mano}, who is mano now, deals next."),
            {CUTTER: _WRONG_WAY, DEALER: _DEALER_STAYS},
        ),
        _DealCase(
            tr("The cards have been dealt, and the deck was left here. Who dealt?"),
            DEALER,
            _BY_THE_DECK,
            {MANO: _DECK_SIDE},
            from_deck=True,
        ),
    )


KINDS = (NameCard(), ReadPinta(), TakeTrick(), HandSoFar(), WhoIsMano(), WhoDeals())
