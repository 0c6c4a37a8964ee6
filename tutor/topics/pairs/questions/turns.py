"""Questions on turns and tricks at a table of four or six, and their deals."""

from collections.abc import Sequence
from random import Random

from tutor.art.scene import Scene
from tutor.engine.calls import Call
from tutor.engine.cards import DECK, LEVELS, Card, Cards, strength
from tutor.engine.counting import is_flor
from tutor.engine.rules import Rules
from tutor.engine.tricks import Trick, judge_trick
from tutor.engine.view import View
from tutor.questions.model.dealing import by_difficulty, draw, scripted, shuffled, until
from tutor.questions.model.mistakes import LEAD_AFTER_PARDA
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose, choose_among
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.seats import about, chair_of, chairs, seat_name
from tutor.text.tricks import explain_team_trick, top_seats

_IN_TWO_COLUMNS = {4: "3120", 6: "425130"}  # chairs, with those on the left on the left
_CLOCKWISE = Mistake(
    "clockwise", tr("You went round the wrong way: play passes to each player's own right.")
)

_SKIPPED = Mistake("skipped_seat", tr("Nobody is skipped, and nobody plays twice."))


# Whole levels with room under them, so that any seats can tie there.
_TOPS = [level for level in LEVELS if len(level) == 4 and level[0].strength > 5]


def team_deal(rng: Random, seats: int, tricks: Sequence[Cards] = ()) -> tuple[Cards, ...]:
    """Hands that begin with these tricks' cards, which are by seat. None of them is a flor."""
    used = sum(tricks, ())
    rest = draw(rng, 3 * seats - len(used), used)
    hands = tuple((used + rest)[seat::seats] for seat in range(seats))
    return team_deal(rng, seats, tricks) if any(map(is_flor, hands)) else hands


def team_trick(rng: Random, seats: int, shape: str) -> Cards:
    """A card for each seat.

    The highest is alone in a "plain" trick, and in a "buried" one, where two rivals tie under it.
    It is shared by "partners", by rivals in a "parda", and by both in a "crowded" one.
    """
    first = rng.randrange(seats)
    partner, rival = (first + 2) % seats, (first + rng.choice((1, -1))) % seats
    sharing = {"partners": [partner], "parda": [rival], "crowded": [partner, rival]}
    tops = [first, *sharing.get(shape, [])]
    level = rng.choice(_TOPS)
    lower = [card for card in DECK if card.strength < level[0].strength]

    def attempt() -> Cards:
        high, low = rng.sample(level, len(tops)), rng.sample(lower, seats)
        return tuple(high.pop() if seat in tops else low[seat] for seat in range(seats))

    return until(
        attempt, lambda cards: shape != "buried" or cards[partner].strength == cards[rival].strength
    )


def team_tricks(rng: Random, seats: int, *shapes: str) -> list[Cards]:
    """A trick of each of these shapes, with no card twice."""
    return until(
        lambda: [team_trick(rng, seats, shape) for shape in shapes],
        lambda tricks: len(set(sum(tricks, ()))) == seats * len(shapes),
    )


def _table_size(rng: Random, difficulty: int) -> int:
    return by_difficulty(rng, difficulty, [4], [4], [4, 4, 6])


class _WhichPlayer(DealtKind):
    """Its answer is whoever is to act, by chair."""

    skill = "team_turns"

    def prompt(self, question: Question) -> Prompt:
        view = question.view()
        options = tuple(
            (chair, capital(seat_name(view, _seat_in(view, chair))))
            for chair in _IN_TWO_COLUMNS[chairs(view)]
        )
        return Prompt(self.asks, Scene(view=view, results=False), Choose(options))

    def solve(self, question: Question) -> tuple[str, ...]:
        view = question.view()
        return (str(chair_of(view, view.table.to_act or 0)),)


def _seat_in(view: View, chair: str) -> int:
    return (view.seat + int(chair)) % chairs(view)


class WhoseTurn(_WhichPlayer):
    id, title = "whose_turn", tr("Whose card is next")
    asks = tr("Who plays the next card?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        # The tricks that are over, and what follows them.
        easy = [((), "cards"), ((), "cards"), (("plain",), "")]
        middling = [(("partners",), ""), (("parda",), ""), (("plain",), "cards")]
        hard = [((), "call"), (("parda", "parda"), ""), (("partners",), "cards"), (("buried",), "")]
        shapes, then = by_difficulty(rng, difficulty, easy, middling, hard)
        seats = _table_size(rng, difficulty)
        script = "card " * (seats * len(shapes) + (rng.randrange(1, seats) if then else 0))
        hands = team_deal(rng, seats, team_tricks(rng, seats, *shapes))
        return scripted(hands, script + "truco quiero" * (then == "call"), rng.randrange(seats))

    def explain(self, question: Question) -> Message:
        view = question.view()
        tricks = view.table.tricks
        if isinstance(question.actions[-1], Call):
            why = tr("A call only interrupts: once it is settled, the card that was due is played.")
        elif tricks.current:
            why = tr("Play goes to the right, anticlockwise, from whoever led.")
        else:
            trick = tricks.done[-1]
            again = tr("After a parda, whoever led it leads again.")
            lead = again if trick.winner is None else tr("Whoever takes a trick leads the next.")
            why = joined(explain_team_trick(view, trick), lead)
        return joined(why, about(view, tricks.due, tr("You play next."), tr("{who} plays next.")))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        tricks, seat = view.table.tricks, _seat_in(view, answer)
        if isinstance(question.actions[-1], Call):
            return Mistake("call_uses_turn", tr("Calling does not use up a player's turn."))
        if tricks.current:
            return _CLOCKWISE if seat == (tricks.due - 2) % tricks.seats else _SKIPPED
        trick = tricks.done[-1]
        if trick.winner is None:
            return LEAD_AFTER_PARDA
        if seat in top_seats(trick):
            return Mistake("later_partner", tr("You chose the partner who tied it later."))
        return Mistake("not_the_winner", tr("That player did not take the last trick."))


class WhoAnswers(_WhichPlayer):
    id, title = "who_answers", tr("Who answers a call")
    asks = tr("Who must answer now?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        easy = ["truco", "envido"]
        middling = ["truco", "truco retruco", "envido real_envido"]
        hard = ["truco envido", "truco quiero card retruco", "truco retruco vale_cuatro"]
        calls = by_difficulty(rng, difficulty, easy, middling, hard)
        seats = _table_size(rng, difficulty)
        script = "card " * rng.randrange(seats - (difficulty == 3)) + calls
        return scripted(team_deal(rng, seats), script, rng.randrange(seats))

    def _is_raise(self, question: Question) -> bool:
        """Whether the last call was given as the answer to another of its own kind."""
        before = question.hand().rewind(len(question.actions) - 1).table.bets
        return bool(before.contest or (before.truco and question.actions[-1] is not Call.ENVIDO))

    def explain(self, question: Question) -> Message:
        view, call = question.view(), question.actions[-1]
        if self._is_raise(question):
            why = tr("This {call} raises a call, so it goes back to the player who made that one.")
        else:
            why = tr("This {call} is a new call, so it goes to the player on the caller's right.")
        who = about(view, view.table.to_act or 0, tr("You answer."), tr("{who} answers."))
        return joined(why.given(call=call), who)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view = question.view()
        waiting, seat = view.table.bets.waiting, _seat_in(view, answer)
        assert waiting is not None
        if seat % 2 == waiting.caller % 2:
            return Mistake("own_side", tr("That player is on the side that made the last call."))
        if self._is_raise(question):
            return Mistake("raise_passed_on", tr("You passed a raise on instead of back."))
        if sum(isinstance(action, Call) for action in question.actions) > 1:
            return Mistake("call_sent_back", tr("Only a raise given as the answer goes back."))
        return _CLOCKWISE if seat == (waiting.caller - 1) % chairs(view) else _SKIPPED


class TeamTrick(DealtKind):
    id, skill, title = "team_trick", "team_play", tr("Which side takes the trick")
    asks = tr("Who takes this trick?")
    reply = choose_among(ours=tr("Your side"), theirs=tr("The rivals"), parda=tr("Parda"))
    marks_tricks_up_to = 0

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        tiers = ("plain", "partners", "parda"), ("partners", "parda", "buried")
        shape = by_difficulty(rng, difficulty, *tiers, ("partners", "buried", "crowded"))
        seats = _table_size(rng, difficulty)
        hands = team_deal(rng, seats, [team_trick(rng, seats, shape)])
        return scripted(hands, "card " * seats, rng.randrange(seats))

    def solve(self, question: Question) -> tuple[str, ...]:
        (side,) = question.hand().table.tricks.results
        return ("parda" if side is None else "ours" if side == question.seat % 2 else "theirs",)

    def explain(self, question: Question) -> Message:
        view = question.view()
        return explain_team_trick(view, view.table.tricks.done[0])

    def diagnose(self, question: Question, answer: str) -> Mistake:
        (trick,) = question.hand().table.tricks.done
        shared = len(top_seats(trick))
        if trick.winner is None:
            if shared > 2:
                return Mistake("majority", tr("Two equal cards are no stronger than one."))
            return Mistake("missed_parda", tr("You overlooked that both sides share the top card."))
        if answer == "parda" and shared > 1:
            return Mistake("partners_parda", tr("The two cards that tie are on the same side."))
        if answer == "parda":
            return Mistake("low_tie", tr("Only a tie for the highest card makes a parda."))
        return Mistake("missed_highest", tr("Only the highest card on the table counts."))


def _with(view: View, card: Card) -> Trick:
    return judge_trick(0, (*view.table.tricks.current, card))


def _winners(view: View) -> Cards:
    """The cards with which the last player's side takes the first trick, cheapest first."""
    cards = (c for c in view.held if view.table.tricks.after(c).results == (view.side,))
    return tuple(sorted(cards, key=strength))


class PieCard(DealtKind):
    id, skill, title = "pie_card", "team_play", tr("The pie's card")
    asks = tr("You play last. Which is the cheapest card that leaves this trick to your side?")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        # The trick so far, and how many of the pie's cards win it: all three, if a partner has.
        easy = [("plain", 3), ("plain", 2)]
        middling = [("plain", 3), ("plain", 2), ("plain", 1), ("parda", 2)]
        hard = [("plain", 3), ("buried", 3), ("parda", 2), ("parda", 1)]
        shape, winners = by_difficulty(rng, difficulty, easy, middling, hard)
        seats = _table_size(rng, difficulty)

        def fits(hands: tuple[Cards, ...]) -> bool:
            led, mine = tuple(cards[0] for cards in hands[:-1]), hands[-1]
            takers = [judge_trick(0, (*led, card)).winner for card in mine]
            return (
                sum(seat is not None and seat % 2 for seat in takers) == winners
                and takers.count(seats - 1) in (1, 2)  # so that there is always a card to waste
                and len({card.strength for card in mine}) == 3
            )

        hands = until(lambda: team_deal(rng, seats, [team_trick(rng, seats, shape)]), fits)
        mixed = (*hands[:-1], shuffled(rng, hands[-1]))
        return scripted(mixed, "card " * (seats - 1))

    def solve(self, question: Question) -> tuple[str, ...]:
        return (_winners(question.view())[0],)

    def explain(self, question: Question) -> Message:
        view = question.view()
        best, top = _winners(view)[0], max(view.table.tricks.current, key=strength)
        if _with(view, best).winner == view.seat:
            text = tr("Your side is not winning yet. The {card} is your cheapest above the {top}.")
        else:
            text = tr(
                "Your side is already winning with the {top}, so throw your lowest: the {card}."
            )
        return text.given(card=best, top=top)

    def diagnose(self, question: Question, answer: str) -> Mistake:
        view, card = question.view(), Card(answer)
        winners, taker = _winners(view), _with(view, card).winner
        if taker is None:
            return Mistake("leaves_parda", tr("The {card} leaves the trick a parda.", card=card))
        if card not in winners:
            return Mistake("too_low", tr("The {card} leaves the trick to the rivals.", card=card))
        if taker == view.seat and _with(view, winners[0]).winner != view.seat:
            return Mistake("beats_partner", tr("You spent a good card to beat your own partner."))
        return Mistake("wasteful", tr("A lower card does the same job."))


KINDS = (WhoseTurn(), TeamTrick(), WhoAnswers(), PieCard())
