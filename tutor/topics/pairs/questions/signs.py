"""Questions on señas: reading a face, and choosing one. A card stands in for its seña."""

from random import Random

from tutor.art.face import face_picture
from tutor.art.scene import Row, Scene
from tutor.engine.cards import Card, Cards
from tutor.engine.counting import is_flor
from tutor.engine.rules import Rules
from tutor.engine.signs import Sign, sign_of, signs_for
from tutor.questions.model.dealing import by_difficulty, shuffled, until
from tutor.questions.model.question import DealtKind, Mistake, Prompt, Question, Situation
from tutor.questions.model.replies import Choose
from tutor.text.messages import Message, capital, joined, tr
from tutor.text.signs import explain_sign, meaning

_SEVENS = (Sign.SEVEN_ESPADAS, Sign.SEVEN_OROS)
_EASY = (Sign.ESPADA, Sign.BASTO, Sign.THREE, Sign.TWO)
_HARD = (*_SEVENS, Sign.FALSE_ACE, Sign.NOTHING)
# Those that look alike, or whose cards do.
_CONFUSED = {
    Sign.ESPADA: (Sign.BASTO, Sign.FALSE_ACE),
    Sign.BASTO: (Sign.ESPADA, Sign.NOTHING),
    Sign.SEVEN_ESPADAS: (Sign.SEVEN_OROS, Sign.THREE),
    Sign.SEVEN_OROS: (Sign.SEVEN_ESPADAS, Sign.THREE),
    Sign.THREE: (Sign.TWO, Sign.FALSE_ACE),
    Sign.TWO: (Sign.THREE, Sign.FALSE_ACE),
    Sign.FALSE_ACE: (Sign.ESPADA, Sign.TWO),
    Sign.NOTHING: _SEVENS,
}
_MIRRORED = Mistake("mirrored", tr("You swapped the sides: a face opposite you is no mirror."))
_CARDS = {sign: sign.cards for sign in Sign}
_OPTIONS = 4


def _sign(card: Card) -> Sign:
    return sign_of(card) or Sign.NOTHING


def _offer(rng: Random, difficulty: int, among: tuple[Sign, ...]) -> tuple[Sign, list[Sign]]:
    """The seña that is asked about, and wrong ones to go with it, the most tempting first."""
    sign = by_difficulty(rng, difficulty, _EASY, tuple(Sign), _HARD)
    tempting = _CONFUSED[sign] if difficulty > 1 else ()
    others = dict.fromkeys((*tempting, *shuffled(rng, among)))
    return sign, [other for other in others if other is not sign and other in among]


def _cards(rng: Random, signs: list[Sign]) -> Cards:
    return shuffled(rng, [rng.choice(_CARDS[sign]) for sign in signs[:_OPTIONS]])


def _mixed_up(right: Sign, given: Sign, text: Message) -> Mistake:
    if {right, given} == set(_SEVENS):
        return _MIRRORED
    aces = {right, given} <= {Sign.ESPADA, Sign.BASTO, Sign.FALSE_ACE}
    return Mistake("wrong_ace" if aces else "wrong_sign", text)


class ReadSign(DealtKind):
    id, skill, title = "read_sign", "signs", tr("Read a seña")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        sign, wrong = _offer(rng, difficulty, tuple(s for s in Sign if s is not Sign.NOTHING))
        offered = _cards(rng, wrong if sign is Sign.NOTHING else [sign, *wrong])
        meant = [card for card in offered if _sign(card) is sign] or [rng.choice(_CARDS[sign])]
        return Situation((tuple(meant), offered))

    def prompt(self, question: Question) -> Prompt:
        (meant,), offered = question.hands
        text = tr("Your partner looks at you and makes this seña. What does it mean?")
        nothing = (Sign.NOTHING.value, capital(meaning(Sign.NOTHING)))
        scene = Scene(pictures=(face_picture(_sign(meant), 140),))
        return Prompt(text, scene, Choose((nothing,), offered))

    def solve(self, question: Question) -> tuple[str, ...]:
        ((meant,), _) = question.hands
        return (meant if sign_of(meant) else Sign.NOTHING.value,)

    def explain(self, question: Question) -> Message:
        return explain_sign(_sign(question.hands[0][0]))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        given = Sign.NOTHING if answer == Sign.NOTHING else _sign(Card(answer))
        text = tr("For {meaning}, you would see another face.", meaning=meaning(given))
        return _mixed_up(_sign(question.hands[0][0]), given, text)


class SendSign(DealtKind):
    id, skill, title = "send_sign", "signs", tr("Send a seña")

    def deal(self, rng: Random, rules: Rules, difficulty: int) -> Situation:
        sign, wrong = _offer(rng, difficulty, tuple(Sign))
        blanks = _CARDS[Sign.NOTHING]
        # A false seven has no seña, and tempts the learner to make one.
        decoys = [card for card in blanks if card.number == 7] if difficulty == 3 else blanks
        held = until(
            lambda: (rng.choice(_CARDS[sign]), rng.choice(decoys), rng.choice(blanks)),
            lambda cards: len(set(cards)) == 3 and not is_flor(cards),
        )
        return Situation((shuffled(rng, held), _cards(rng, [sign, *wrong])))

    def prompt(self, question: Question) -> Prompt:
        held, offered = question.hands
        numbered = list(enumerate(map(_sign, offered), 1))

        def scene(labels: dict[Sign, Message]) -> Scene:
            faces = tuple(face_picture(sign, 104, label) for sign, label in labels.items())
            return Scene((Row(tr("Your cards"), held),), pictures=faces)

        text = tr("This is you, as your partner sees you. Which seña do you make for these cards?")
        labels = {sign: tr("Face {n}", n=n) for n, sign in numbered}
        meanings = {sign: joined(n, meaning(sign), by=": ") for n, sign in numbered}
        options = tuple((sign.value, label) for sign, label in labels.items())
        return Prompt(text, scene(labels), Choose(options), scene(meanings))

    def solve(self, question: Question) -> tuple[str, ...]:
        return tuple(sign.value for sign in signs_for(question.hands[0]))

    def explain(self, question: Question) -> Message:
        (sign,) = signs_for(question.hands[0])
        blank = tr("No card below a false ace has a seña of its own.")
        return joined(blank if sign is Sign.NOTHING else None, explain_sign(sign))

    def diagnose(self, question: Question, answer: str) -> Mistake:
        held, given = question.hands[0], Sign(answer)
        (right,) = signs_for(held)
        if given in _SEVENS and right not in _SEVENS and any(card.number == 7 for card in held):
            return Mistake("false_seven", tr("Yours is a false seven, which has no seña."))
        text = tr("That face tells your partner that you hold {meaning}.", meaning=meaning(given))
        return _mixed_up(right, given, text)


KINDS = (ReadSign(), SendSign())
