"""The words of the game, in the order in which the course explains them."""

from typing import NamedTuple

from tutor.engine.calls import Call
from tutor.engine.cards import LEVELS, Cards, parse_cards
from tutor.engine.counting import SUIT_BONUS
from tutor.engine.stakes import (
    LONE_FLOR,
    chain_accepted,
    chain_refused,
    truco_accepted,
    truco_refused,
)
from tutor.text.messages import Message, say, tr


class Term(NamedTuple):
    id: str
    lesson: str  # that explains it
    # Its name, a colon, and the forms that lead to it. A form after * is an everyday word too, and
    # counts only in bold.
    words: Message
    meaning: Message  # true under every house rule
    shown: str = ""

    @property
    def cards(self) -> Cards:
        return parse_cards(self.shown)

    def name(self, lang: str) -> str:
        return say(self.words, lang).partition(":")[0]

    def forms(self, lang: str) -> list[str]:
        return say(self.words, lang).partition(": ")[2].lower().split(", ")


TERMS = (
    Term(
        "suit",
        "deck",
        tr("suit: suit, suits, *espadas, *bastos, *oros, *copas"),
        tr("One of the four families of cards: espadas, bastos, oros and copas."),
        "5e 5b 5o 5c",
    ),
    Term(
        "figure",
        "deck",
        tr("figure: figure, figures, sota, sotas, caballo, caballos, rey, reyes"),
        tr(
            "A card with a person on it: the sota stands, the caballo rides and the rey wears a "
            "crown."
        ),
        "10o 11c 12e",
    ),
    Term(
        "pinta",
        "deck",
        tr("la pinta: la pinta, pinta"),
        tr(
            "The breaks in the top and bottom lines of a card's frame, which tell its suit from "
            "the edge alone."
        ),
        "4o 4c 4e 4b",
    ),
    Term(
        "mano",
        "deck",
        tr("mano: mano"),
        tr(
            "The player who goes first. The role moves on with every deal, and mano has the edge "
            "in ties."
        ),
    ),
    Term(
        "pie",
        "deck",
        tr("pie: pie, pies"),
        tr("The player who goes last. In teams, each side has its own."),
    ),
    Term(
        "trick",
        "deck",
        tr("trick: trick, tricks"),
        tr(
            "One card from each player. The strongest takes it, and its player goes first in the "
            "next."
        ),
    ),
    Term(
        "lead",
        "deck",
        tr("lead: *lead, *leads, *leading"),
        tr("To play the first card of a trick."),
    ),
    Term(
        "hand",
        "deck",
        tr("hand: *hand, *hands"),
        tr(
            "Everything that is played with one deal: up to three tricks. The word also names the "
            "cards that you hold."
        ),
    ),
    Term(
        "match",
        "deck",
        tr("match: *match, *matches"),
        tr("Hands in a row, until a side reaches the agreed score."),
    ),
    Term(
        "cut",
        "deck",
        tr("cut: *cut, *cuts"),
        tr("To lift off part of the shuffled deck and put it underneath, before the deal."),
    ),
    Term(
        "point",
        "deck",
        tr("point: *point, *points"),
        tr("The unit of the score. A hand with no bets is worth one."),
    ),
    Term(
        "ladder",
        "hierarchy",
        tr("ladder: ladder"),
        tr("The order of the cards, in {steps} steps. Cards on one step tie.", steps=len(LEVELS)),
        "1e 3o 12c 4b",
    ),
    Term(
        "ancho",
        "hierarchy",
        tr("ancho: ancho, anchos"),
        tr("The aces of espadas and bastos: the two strongest cards, in that order."),
        "1e 1b",
    ),
    Term(
        "top-four",
        "hierarchy",
        tr("top four: top four, top card, top cards, *four cards stand alone at the top"),
        tr("The four strongest cards. Each has a step to itself, so nothing ties with it."),
        "1e 1b 7e 7o",
    ),
    Term(
        "false-ace",
        "hierarchy",
        tr("false ace: false ace, false aces"),
        tr("The aces of oros and copas. They come below the twos and above the reyes."),
        "1o 1c",
    ),
    Term(
        "false-seven",
        "hierarchy",
        tr("false seven: false seven, false sevens, sietes malos"),
        tr("The sevens of bastos and copas. Even a sota beats them."),
        "7b 7c",
    ),
    Term(
        "parda",
        "parda",
        tr("parda: parda, pardas"),
        tr(
            "A trick tied between rivals. The hand then goes to the first side to have won a "
            "trick, or to mano's if all three tie."
        ),
        "3o 3c",
    ),
    Term(
        "call",
        "envido",
        tr("call: *call, *calls"),
        tr("A bet, said aloud on your turn. No card is played until it has been answered."),
    ),
    Term(
        "envido",
        "envido",
        tr("envido: envido, envidos"),
        tr(
            "A bet on who has the better count, made before your first card. It pays {yes} if "
            "accepted and {no} if refused.",
            yes=chain_accepted((Call.ENVIDO,)),
            no=chain_refused((Call.ENVIDO,)),
        ),
    ),
    Term(
        "count",
        "envido",
        tr("count: *count, *counts"),
        tr(
            "What your cards add up to for envido: {bonus} plus your best two of one suit, or "
            "else your highest card alone. Figures add nothing.",
            bonus=SUIT_BONUS,
        ),
        "7o 6o",
    ),
    Term("quiero", "envido", tr("quiero: quiero"), tr("“I accept”: the bet is on.")),
    Term(
        "no-quiero",
        "envido",
        tr("no quiero: no quiero"),
        tr(
            "“I refuse”: the caller scores what stood before that call, or else {no}.",
            no=chain_refused((Call.ENVIDO,)),
        ),
    ),
    Term(
        "son-buenas",
        "envido",
        tr("son buenas: son buenas"),
        tr(
            "What you say instead of your count when it does not beat the best one said. Your own "
            "stays secret."
        ),
    ),
    Term(
        "real-envido",
        "envido",
        tr("real envido: real envido"),
        tr(
            "A bigger envido, said first or as a raise. It adds {adds} to the bet.",
            adds=chain_accepted((Call.REAL_ENVIDO,)),
        ),
    ),
    Term(
        "falta",
        "envido",
        tr("falta envido: falta envido, falta"),
        tr(
            "The biggest envido. It replaces the other calls, and pays what a side lacks to win; "
            "which side is a house rule."
        ),
    ),
    Term(
        "malas",
        "envido",
        tr("malas: malas"),
        tr("The first half of the score, on the way to the target."),
    ),
    Term(
        "buenas",
        "envido",
        tr("buenas: buenas"),
        tr(
            "The second half of the score. The match is in buenas as soon as either side gets "
            "there."
        ),
    ),
    Term(
        "truco",
        "truco",
        tr("truco: truco, trucos"),
        tr(
            "The call that names the game: a bet on winning the hand. Accepted, the hand is worth "
            "{yes}. Refused, it ends and the caller scores {no}.",
            yes=truco_accepted(Call.TRUCO),
            no=truco_refused(Call.TRUCO),
        ),
    ),
    Term(
        "retruco",
        "truco",
        tr("retruco: retruco, retrucos"),
        tr(
            "The raise over truco: {yes} if accepted, {no} if refused.",
            yes=truco_accepted(Call.RETRUCO),
            no=truco_refused(Call.RETRUCO),
        ),
    ),
    Term(
        "vale-cuatro",
        "truco",
        tr("vale cuatro: vale cuatro"),
        tr(
            "The last raise, over retruco: {yes} if accepted, {no} if refused.",
            yes=truco_accepted(Call.VALE_CUATRO),
            no=truco_refused(Call.VALE_CUATRO),
        ),
    ),
    Term(
        "the-quiero",
        "truco",
        tr("having the quiero: having the quiero, has the quiero, have the quiero"),
        tr(
            "Being the side that accepted the last truco call, and so the only one that may raise "
            "it."
        ),
    ),
    Term(
        "envido-first",
        "truco",
        tr("el envido está primero: el envido está primero, envido comes first"),
        tr(
            "Answering a truco with envido, while you still hold three cards. The truco is "
            "answered afterwards."
        ),
    ),
    Term(
        "mazo",
        "truco",
        tr("mazo: mazo, me voy al mazo, fold, folds, folding"),
        tr(
            "Giving up the hand, on your turn. It refuses any call that waits, and the other side "
            "takes the hand."
        ),
    ),
    Term(
        "tally",
        "score",
        tr("tally: tally, tallies"),
        tr("The score, kept in matchsticks: four make a square, and the fifth goes across it."),
    ),
    Term(
        "target",
        "deck",
        tr("target: *target, *lack"),
        tr("The score that wins the match. What you still need to reach it is what you lack."),
    ),
    Term(
        "flor",
        "flor",
        tr("flor: flor, flors, flores"),
        tr(
            "Three cards of one suit, where the house plays it. It counts {bonus} plus all three, "
            "cancels envido, and scores {alone} if no rival has one.",
            bonus=SUIT_BONUS,
            alone=LONE_FLOR,
        ),
        "7c 4c 12c",
    ),
    Term(
        "con-flor-quiero",
        "flor",
        tr("con flor quiero: con flor quiero"),
        tr(
            "Accepting, with a flor against a flor. With no raise, the better one scores {yes}.",
            yes=chain_accepted((), flor=True),
        ),
    ),
    Term(
        "me-achico",
        "flor",
        tr("con flor me achico: con flor me achico, me achico"),
        tr("Refusing, with a flor against a flor. The rival scores less, and no count is said."),
    ),
    Term(
        "contraflor",
        "flor",
        tr("contraflor: contraflor, contraflores"),
        tr(
            "The raise of a flor against a flor: {yes} if accepted, {no} if refused.",
            yes=chain_accepted((Call.CONTRAFLOR,), flor=True),
            no=chain_refused((Call.CONTRAFLOR,), flor=True),
        ),
    ),
    Term(
        "al-resto",
        "flor",
        tr("contraflor al resto: contraflor al resto, al resto"),
        tr("The last raise between flors. Accepted, it pays the same as a falta envido."),
    ),
    Term(
        "side",
        "pairs",
        tr("side: *side, *partner"),
        tr("Two or three partners, who sit between their rivals and share one score."),
    ),
    Term(
        "senas",
        "pairs",
        tr("señas: señas, seña"),
        tr(
            "Small gestures that tell your partner your best cards. They are allowed, and so is "
            "catching a rival's."
        ),
    ),
    Term(
        "pica-pica",
        "pairs",
        tr("pica-pica: pica-pica, duel, duels"),
        tr(
            "With six players, a deal played as three duels between those who face each other. It "
            "alternates with team hands in the middle of the match."
        ),
    ),
    Term(
        "no-pair",
        "odds",
        tr("no pair: *no pair"),
        tr("A hand with no two cards of a suit. It counts only its highest card."),
        "7e 4c 12o",
    ),
    Term(
        "bluff",
        "bluff",
        tr("bluff: bluff, bluffs, bluffing"),
        tr(
            "A bet with poor cards, made in the hope that the rival gives up. It is a fair part "
            "of the game."
        ),
    ),
    Term(
        "house-rules",
        "deck",
        tr("house rules: house rules, house rule"),
        tr("The few points on which tables differ. Agree on them before the first deal."),
    ),
    Term(
        "truco-cego",
        "variants",
        tr("truco cego: truco cego"),
        tr("Southern Brazil's name for this game. It is blind only in that no card is turned up."),
    ),
    Term(
        "paulista",
        "variants",
        tr("Truco Paulista: Truco Paulista, *vira, *manilhas"),
        tr(
            "A different game, from São Paulo: a card is turned up to decide the strongest ones, "
            "and there is no envido."
        ),
    ),
    Term(
        "muestra",
        "variants",
        tr("muestra: muestra, piezas"),
        tr(
            "The card turned up in Uruguayan Truco, a different game. Five cards of its suit, the "
            "piezas, beat all others."
        ),
    ),
)
