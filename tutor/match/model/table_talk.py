"""All that can be said at a table. Everyone hears it, so none of it may hold a call."""

from typing import NamedTuple

from tutor.text.messages import Message, tr


class Phrase(NamedTuple):
    """One thing that can be said."""

    words: str  # as said at the table, in every language
    gloss: Message
    to_partner: bool = False


# The ids are stored in matches: add to them, and never change one.
PHRASES = {
    "luck": Phrase("¡Suerte!", tr("Good luck!")),
    "well_played": Phrase("¡Bien jugado!", tr("Well played!")),
    "what_cards": Phrase("¡Cómo ligás!", tr("What cards you get!")),
    "no_cards": Phrase("No ligo una", tr("I never get a card")),
    "first_home": Phrase("Primera en casa", tr("First trick in the bag")),
    "fishy": Phrase("Acá hay gato encerrado", tr("I smell a bluff")),
    "slowly": Phrase("Despacito y por las piedras", tr("Slow and steady")),
    "good_game": Phrase("¡Qué lindo partido!", tr("What a good game!")),
    "come": Phrase("Vení", tr("Leave this trick to me"), True),
    "going": Phrase("Voy", tr("I leave this trick to you"), True),
    "kill": Phrase("Matá", tr("Beat that card"), True),
    "low": Phrase("Poné bajito", tr("Play a low card"), True),
    "any_count": Phrase("¿Tenés para el tanto?", tr("Is your count good?"), True),
    "call": Phrase("Cantá vos", tr("You make the call"), True),
    "something": Phrase("Algo tengo", tr("I have something"), True),
    "nothing": Phrase("No tengo nada", tr("I have nothing"), True),
}
