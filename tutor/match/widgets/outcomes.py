"""How a hand or a match ended, for the learner's side."""

from tutor.engine.view import View
from tutor.match.model.game import Game
from tutor.text.messages import Message, tr

TABLE_SIZES = {2: tr("Heads-up"), 4: tr("Four players"), 6: tr("Six players")}


def hand_result(view: View) -> Message:
    if view.table.setup.duel:
        text = tr("This duel: your side {mine}, the rivals {theirs}.")
    elif view.partners:
        text = tr("This hand: your side {mine}, the rivals {theirs}.")
    else:
        text = tr("This hand: you {mine}, your rival {theirs}.")
    return text.given(mine=view.table.points[view.side], theirs=view.table.points[1 - view.side])


def match_result(game: Game) -> Message:
    won = tr("You win the match, {mine} to {theirs}!")
    lost = tr("Your rival wins the match, {theirs} to {mine}.")
    if game.match.seats > 2:
        won = tr("Your side wins the match, {mine} to {theirs}!")
        lost = tr("The rivals win the match, {theirs} to {mine}.")
    mine, theirs = game.score
    return (won if mine > theirs else lost).given(mine=mine, theirs=theirs)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"
