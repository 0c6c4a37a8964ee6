"""The words for each merit and flaw. They fit one rival or several."""

from typing import NamedTuple

from tutor.coach.reasons.reason import Flaw, Merit
from tutor.text.messages import Message, tr


class Words(NamedTuple):
    here: Message | None  # what is so in this hand, beyond its chance
    rule: Message  # the rule of thumb that carries over to others


_CHEAPEST = tr("It is your cheapest card that beats {led}.")
_SAVES = tr("It saves {kept} for later.")
_BELOW_PRICE = tr("When your chance is below the price, refuse and lose little.")
_BLUFF = tr("It counts on a no quiero.")
_FIRST_COUNTS = tr("Whoever takes the first trick needs only a tie in another.")
_MORE_AT_RISK = tr("The more of the match a bet puts at risk, the more you need to accept it.")
_PRICE = tr("At this price, a quiero pays if it wins {needed} of the time.")
_VARY = tr("When two moves are worth about the same, vary them: you will be harder to read.")

MERITS = {
    Merit.WINS_NOW: Words(
        tr("It wins the hand on the spot."),
        tr("Before anything else, look for a card that ends the hand."),
    ),
    Merit.GOOD_LAST: Words(None, tr("A good card saved for the third trick decides the hand.")),
    Merit.PARDA_WINS: Words(tr("A parda with {led} wins the hand."), _FIRST_COUNTS),
    Merit.LOST: Words(
        tr("There is nothing here to fight with."),
        tr("What cannot be won is best lost cheaply."),
    ),
    Merit.PLAY_IT_OUT: Words(
        tr("Playing it costs nothing more."),
        tr("Never give up a hand that you can play out for free."),
    ),
    Merit.EQUAL_CARDS: Words(
        tr("Any of your cards does the same in the tricks."),
        tr("In the tricks only the step of the ladder counts, not the suit."),
    ),
    Merit.DISGUISE: Words(
        tr("It disguises what you have left."),
        tr("Spending more than a trick needs is the exception: do it only to mislead."),
    ),
    Merit.TAKE_FIRST: Words(
        _CHEAPEST, tr("Take the first trick when you can, with the cheapest card that wins it.")
    ),
    Merit.CHEAPEST_WINNER: Words(
        _CHEAPEST, tr("Win with just enough: what you save will count in the third trick.")
    ),
    Merit.MUST_WIN: Words(
        tr("It is your only card that beats {led}."),
        tr("When losing a trick loses the hand, there is nothing to save a card for."),
    ),
    Merit.TIE_AT_BEST: Words(
        tr("You cannot beat {led}, but you can tie with it."),
        tr("If you cannot win a trick, a parda is better than losing it."),
    ),
    Merit.TIE_AND_KEEP: Words(
        tr("It ties, and keeps {kept} for the second trick."),
        tr("A parda in the first trick suits whoever has the best card left for the second."),
    ),
    Merit.THROW_LOW: Words(
        tr("You cannot beat {led}."), tr("When you cannot win a trick, give it your weakest card.")
    ),
    Merit.LET_GO: Words(
        _SAVES, tr("Letting a trick go is the exception: do it when your card is worth more later.")
    ),
    Merit.GIVE_FIRST: Words(
        tr("It gives away the first trick to look weak, with {kept} still hidden."),
        tr("Giving away the first trick is the exception: it hides a good card, to draw a bet."),
    ),
    Merit.LEAD_HIGH: Words(
        tr("It is your best chance of the first trick."),
        tr("The first trick is worth fighting for: whoever takes it needs only a tie in another."),
    ),
    Merit.LEAD_MIDDLE: Words(
        _SAVES, tr("A middle card fights for the first trick without spending your best.")
    ),
    Merit.LEAD_LOW: Words(
        _SAVES, tr("Leading low shows little, and keeps your good cards to answer with.")
    ),
    Merit.POOR_HAND: Words(
        tr("With these cards it matters little which goes first."),
        tr("With poor cards, keep the hand cheap."),
    ),
    Merit.KEEP_BEST: Words(
        tr("It keeps {kept} hidden for the third trick."),
        tr("With the first trick won, lead low: your best card wins just as well at the end."),
    ),
    Merit.END_IT: Words(
        tr("An exception to leading low: winning or tying this trick ends the hand."), _FIRST_COUNTS
    ),
    Merit.BEST_AFTER_PARDA: Words(
        tr("There may be no third trick to save it for."),
        tr("After a parda, play your best card."),
    ),
    Merit.HOLD_BACK: Words(
        _SAVES, tr("Holding back your best card in a trick that matters is the exception.")
    ),
    Merit.PARTNER_HAS_IT: Words(
        tr("Your side already holds this trick with {ours}."),
        tr("When your partner's card is enough, play your lowest."),
    ),
    Merit.LEAVE_TO_PARTNER: Words(
        _SAVES, tr("With a partner still to play, you can go low and leave the trick to them.")
    ),
    Merit.GO_HIGH: Words(
        tr("It is harder to beat for whoever plays after you."),
        tr("With a rival still to play, barely winning a trick may not be enough."),
    ),
    Merit.HIDE_COUNT: Words(
        tr("You keep quiet with {count}, to be called and then raise."),
        tr("A good count is usually called; keeping quiet now and then catches those who call."),
    ),
    Merit.HIDE_CARDS: Words(
        tr("Not raising yet hides your strength, and the bet can still go up."),
        tr("With a very strong hand, do not hurry: a call made too early scares a rival off."),
    ),
    Merit.NO_ENVIDO: Words(
        tr("With {count}, envido does not pay here."),
        tr("Most calls should be honest: with little to show, keep quiet."),
    ),
    Merit.NO_BLUFF: Words(
        tr("A bluff would not be believed often enough."),
        tr("A lie needs a rival who can give up."),
    ),
    Merit.NO_RAISE: Words(
        tr("It is enough to play on, but not to raise."),
        tr("Raise only if worse hands would accept, or better ones refuse."),
    ),
    Merit.ENOUGH: Words(
        tr("What is at stake already wins you the match."),
        tr("Never bet more than you need to win the match."),
    ),
    Merit.MUST_ACCEPT: Words(
        tr("Refusing would lose the match."),
        tr("When a no quiero gives away the match, play on with anything."),
    ),
    Merit.FREE_TO_ACCEPT: Words(
        tr("At this score, accepting and losing costs no more than refusing."),
        tr("When refusing costs as much as losing, accept with anything."),
    ),
    Merit.FAVOURITE: Words(
        tr("Refusing would give points away."),
        tr("Do not let a call scare you off a good chance: anyone can call."),
    ),
    Merit.WORTH_THE_PRICE: Words(
        _PRICE, tr("Refusing is never free, so you need not be the favourite to accept.")
    ),
    Merit.STILL_TO_PLAY: Words(
        tr("Your cards are hidden, and there is more to play for than they promise."),
        tr("Accepting with so little is the exception: it counts on a slip, or a later bluff."),
    ),
    Merit.ACCEPT_BY_SCORE: Words(
        tr("At this score, the chance is worth the risk."),
        tr("The less a refusal leaves you to play for, the less you need to accept."),
    ),
    Merit.NOT_WORTH_THE_PRICE: Words(
        tr("At this price, a quiero would have to win {needed} of the time."), _BELOW_PRICE
    ),
    Merit.TOO_LITTLE: Words(None, _BELOW_PRICE),
    Merit.HARD_TO_PLAY: Words(
        tr("That chance supposes that you always guess the right card."),
        tr("A hand that needs good guesses is worth less than it looks."),
    ),
    Merit.KEEP_COUNT_SECRET: Words(
        tr("Refusing keeps your cards a secret for the tricks."),
        tr("A count that is said gives cards away, so a narrow quiero may not pay."),
    ),
    Merit.MATCH_AT_RISK: Words(tr("Losing this bet would lose the match."), _MORE_AT_RISK),
    Merit.REFUSE_BY_SCORE: Words(
        tr("At this score, the chance is not worth the risk."), _MORE_AT_RISK
    ),
    Merit.CHEAPER_BET: Words(
        tr("At this score, {move} puts fewer points at risk."),
        tr("Near the end, the biggest call can be the cheapest: use it to cover a dearer one."),
    ),
    Merit.FREE_BET: Words(
        tr("Losing a smaller bet would lose the match just the same."),
        tr("When losing already costs the match, raising is free."),
    ),
    Merit.CANNOT_LOSE: Words(
        tr("Whatever the answer, the points are yours."),
        tr("When you cannot lose, a call costs nothing: they may say quiero."),
    ),
    Merit.COUNT_FOR_MATCH: Words(
        tr("A refusal gives you the match, and so does the better count."),
        tr("Near the end, remember that counts are scored before the tricks."),
    ),
    Merit.ENVIDO_FIRST: Words(
        tr("The truco can wait: you answer it afterwards."),
        tr("Envido comes first: once a truco is accepted, it is gone."),
    ),
    Merit.BET_BEHIND: Words(
        tr("One big bet can put you back in the match."),
        tr("When you are well behind, look for big bets."),
    ),
    Merit.GOOD_COUNT: Words(
        None, tr("When your count should be the better one, call envido before your first card.")
    ),
    Merit.BIG_COUNT: Words(None, tr("The surer your count, the more it is worth playing for.")),
    Merit.GOOD_CARDS: Words(None, tr("Call with your best hands: kept quiet, they earn little.")),
    Merit.TWO_WAYS: Words(
        tr("It need not be the better hand to win."),
        tr("A call has two ways to win: being refused, and being the best."),
    ),
    Merit.LONG_SHOT: Words(
        tr("It is a long shot, but nothing else does much better."),
        tr("Betting with so little is the exception: it is for when there is little left to lose."),
    ),
    Merit.BLUFF: Words(
        _BLUFF, tr("Lie now and then: if you never do, nobody pays you when you have the cards.")
    ),
    Merit.BLUFF_WORST: Words(
        _BLUFF, tr("Lie with your worst cards: they have no other way to win.")
    ),
    Merit.BLUFF_BLOCKING: Words(
        _BLUFF, tr("The best envido lies have no pair and a 7 or a 6, which big counts need.")
    ),
    Merit.CLOSE: Words(tr("It is close: {other} is about as good."), _VARY),
    Merit.PLAYABLE: Words(tr("It is a sound choice too."), _VARY),
}

FLAWS = {
    Flaw.WORSE: tr("Here {other} does better."),
    Flaw.LETS_SLIP: tr("It lets slip a hand that {other} wins on the spot."),
    Flaw.LOSES_NOW: tr("It loses the hand on the spot, while {other} keeps you in it."),
    Flaw.WASTES: tr("It wastes a card: {other} does the same in this trick."),
    Flaw.GIVES_TRICK: tr("It does not take this trick: {other} does better."),
    Flaw.TOO_SOON: tr("This card is worth more later: {other} does better."),
    Flaw.TOO_LOW: tr("It makes this trick too easy to lose: {other} fights harder for it."),
    Flaw.MISSES_ENVIDO: tr("It lets the envido go: {other} does better."),
    Flaw.MISSES_BET: tr("It plays for too little: {other} does better."),
    Flaw.MISSES_BLUFF: tr("Here a bluff pays: {other} does better."),
    Flaw.RISKS_TOO_MUCH: tr("It risks too much for what you hold: {other} does better."),
    Flaw.GIVES_UP: tr("It gives up points that are worth playing for: {other} does better."),
    Flaw.THROWS_AWAY: tr("It gives up a hand that can still be won."),
    Flaw.GIVES_MATCH: tr("It gives away the match."),
    Flaw.NOT_BELIEVED: tr("It is not believed often enough to pay."),
    Flaw.WINS_NO_MORE: tr("At this score it risks more, and wins you nothing more."),
    Flaw.TOO_SMALL: tr("This bet is too small: {other} does better."),
    Flaw.TOO_BIG: tr("This bet is too big: {other} does better."),
    Flaw.SCARES: tr("It scares off the hands that you beat: {other} does better."),
    Flaw.AHEAD: tr("So far ahead, there is no need for the risk: {other} does better."),
    Flaw.BEFORE_PIE: tr(
        "With so little, leave the envido to your pie, who can still call it after you."
    ),
    Flaw.AT_ONCE: tr("Most tables charge a point more for folding at once, or frown on it."),
    Flaw.PAYS_TWICE: tr("Folding pays twice: it refuses the bet, and gives up the hand too."),
    Flaw.SAME_AS_REFUSING: tr("Folding is the same as “no quiero”."),
}
