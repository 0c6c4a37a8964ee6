"""What is told under the table."""

from tutor.engine.events import Moved
from tutor.match.model.game import Game
from tutor.match.widgets.sign_picker import heard
from tutor.match.widgets.teamwork import last_move
from tutor.questions.widgets.question import feedback
from tutor.text.messages import Message, joined, tr
from tutor.text.narration import narrate
from tutor.text.seats import duel_of
from tutor.ui.html import Node, el


def story(game: Game) -> list[Message]:
    """One line for each event of this hand."""
    return narrate(game.view(), duel_of(game.match, game.learner))


def correction(game: Game) -> Node | None:
    """Of the count that the learner has just said."""
    grade = game.announcement
    if grade is None:
        return None
    onward = None if grade.correct else el("p", tr("We go on as if you had said it right."))
    return feedback(grade, onward)


def latest(game: Game, prompt: bool) -> Node | None:
    """What has happened since the learner's last move, that move included."""
    view, offered = game.view(), () if game.signing else game.offered()
    own = [i for i, e in enumerate(view.table.log) if isinstance(e, Moved) and e.seat == view.seat]
    lines = story(game)
    if game.bot_to_move and not game.signing and (view.partners or game.watching):
        lines = lines[: last_move(view)]  # the rest stands in place of the calls
    lines = lines[own[-1] if own and not game.watching else 0 :]
    if view.shown:
        lines.append(tr("The winning count is shown: {cards}.", cards=view.shown))
    if prompt and len(offered) > len(view.held) and not view.table.bets.waiting:
        lines.append(tr("Your turn: tap a card, or make a call."))
    rows = [el("li", line) for line in lines]
    if view.signs and not (game.signing or game.hand_over):
        rows.append(el("li.fine", joined(*heard(view))))
    return el("ul.news", rows) if rows else None
