"""A hint: first what to think about, then one move. The plain odds stand behind it."""

from collections.abc import Collection
from dataclasses import dataclass

from tutor.coach.advice import Advice
from tutor.coach.odds import Odds
from tutor.coach.price import price_of_waiting
from tutor.coach.solved import analyse
from tutor.coach.teams import hints as in_teams
from tutor.coach.teams.estimating import USUAL, estimate
from tutor.engine.calls import ENVIDO_CALLS, Action, Call
from tutor.engine.events import Said
from tutor.engine.view import View
from tutor.text.messages import Message, joined, points, tr, trn
from tutor.text.tricks import explain_results


def what_to_think(view: View, offered: Collection[Action]) -> Message:
    """A question that points at what matters here, without giving the move away.

    An early lesson offers fewer moves than are legal, and its hints must not mention the rest.
    """
    bets, tricks, teams = view.table.bets, view.table.tricks, bool(view.partners)
    if bets.waiting:
        price = price_of_waiting(view)
        cost = (
            tr("Backing down gives up {refuse}; accepting risks {lose} to win {win}.")
            if bets.contest and bets.flor
            else tr("No quiero gives up {refuse}; quiero risks {lose} to win {win}.")
        ).given(refuse=points(price.refuse), lose=price.lose, win=price.win)
        question = tr("Can your cards still take this hand?")
        if teams:
            question = in_teams.about_answer(view)
        elif bets.contest:
            question = tr("What do your cards count, and who wins a tie?")
        first = tr("You have not played a card, so envido can still come first.")
        may_open = Call.ENVIDO in offered and not bets.contest
        return joined(cost, question, first if may_open else None)
    envido = tr("This is your last chance to open envido: what do your cards count?")
    if teams:
        envido, cards = in_teams.about_envido(view), in_teams.about_card(view)
    elif len(view.held) == 1:
        cards = tr("One card left. How likely is it to win the hand?")
    elif tricks.current:
        cards = tr("Can you beat the {led}, and how cheaply?", led=tricks.current[0])
    elif tricks.done:
        cards = tr("Which card do you need now, and which can wait?")
    else:
        cards = tr("You need two tricks. Which two of your cards could take them?")
    truco = tr("Is the hand good enough to raise?") if bets.next_truco in offered else None
    return joined(
        envido if Call.ENVIDO in offered else None,
        explain_results(tricks.results, view.side) if tricks.done and not teams else None,
        cards,
        truco if tricks.done else None,
    )


@dataclass(frozen=True, slots=True)
class Teaching:
    """The second step of a hint."""

    move: Action
    label: Message | None  # that it is a bluff, or a trap
    why: Message  # what is particular to this hand; it may be empty
    rule: Message  # a rule of thumb that carries over to other hands
    chance: float  # the one that the move is about
    chance_of: Message  # a caption for it
    reading: Message | None  # which act of the rival's moved it far from the plain odds


def teaching(view: View, advice: Advice, action: Action) -> Teaching:
    option, found = advice.best([action]), analyse(view)
    label = tr("Bluff") if option.bluff else None
    if view.table.bets.contest or action in ENVIDO_CALLS:
        chance, of = found.count_wins, tr("Your {count} wins the envido", count=view.count)
    else:
        chance, of = found.hand_wins, tr("You win the hand")
    return Teaching(action, label, option.why, what_to_think(view, ()), chance, of, None)


@dataclass(frozen=True, slots=True)
class Chance:
    label: Message
    wins: int
    total: int


@dataclass(frozen=True, slots=True)
class OddsReport:
    known: Message  # what the possible hands are
    chances: tuple[Chance, ...]
    assumption: Message


def exact_odds(view: View, offered: Collection[Action]) -> OddsReport:
    """With partners at the table they are an estimate, and say so."""
    if view.partners:
        return _sampled_odds(view, offered)
    odds, bets = Odds(view), view.table.bets
    chances = []
    if bets.contest or Call.ENVIDO in offered:
        label = (
            tr("Your {count} wins the flor") if bets.flor else tr("Your {count} wins the envido")
        )
        chances.append(Chance(label.given(count=view.count), odds.count_wins, odds.total))
    if bets.truco and not bets.contest:
        chances.append(Chance(tr("You win the hand"), odds.hand_wins, odds.total))
    elif not bets.contest:
        for card, wins in odds.card_wins.items():
            label = tr("You win with the {card} next", card=card)
            chances.append(Chance(label, wins, odds.total))
    face_up = tr("The tricks are worked out as if both of you played perfectly, cards face up.")
    assumption = joined(
        tr("Each of those hands counts as equally likely, but a caller's cards are not random.")
        if any(isinstance(action, Call) for action in offered)
        else tr("Each of those hands counts as equally likely."),
        None if bets.contest else face_up,
    )
    return OddsReport(_known(view, odds.total), tuple(chances), assumption)


def _sampled_odds(view: View, offered: Collection[Action]) -> OddsReport:
    found, bets, chances = estimate(view, USUAL), view.table.bets, []
    if bets.contest or Call.ENVIDO in offered:
        label = tr("Your side wins the flor") if bets.flor else tr("Your side wins the envido")
        chances.append((label, found.count_wins))
    if bets.truco and not bets.contest:
        chances.append((tr("Your side wins the hand"), found.hand_wins))
    for card, chance in found.card_wins.items():
        chances.append((tr("Your side wins with the {card} next", card=card), chance))

    def share(chance: float) -> int:
        """None or all only when that is certain."""
        wins = round(chance * USUAL)
        return wins if chance in (0, 1) else min(max(wins, 1), USUAL - 1)

    counted = tuple(Chance(label, share(chance), USUAL) for label, chance in chances)
    known, assumed = in_teams.what_is_known(view), in_teams.what_is_assumed(view, offered)
    return OddsReport(known, counted, assumed)


def _known(view: View, total: int) -> Message:
    hands = trn("Your rival could hold {n} hand.", "Your rival could hold {n} hands.", total)
    rival = 1 - view.seat
    for event in view.table.log:
        if isinstance(event, Said) and event.seat == rival:
            if event.count is None:
                return joined(tr("“Son buenas” rules out every count above yours."), hands)
            return joined(tr("Only hands that count {count} fit.", count=event.count), hands)
    if rival in view.table.setup.flors:
        return joined(tr("Only a flor fits what was said."), hands)
    return joined(
        tr("No flor was announced.") if view.rules.flor and not view.table.bets.flor else None,
        hands,
    )
