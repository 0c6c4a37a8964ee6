"""Each seña in words: what the face does, and what that means."""

from tutor.engine.signs import Sign, Signs
from tutor.engine.view import View
from tutor.text.messages import Message, joined, tr
from tutor.text.seats import Names, about

_GESTURES = {
    Sign.ESPADA: tr("raise the eyebrows"),
    Sign.BASTO: tr("wink"),
    Sign.SEVEN_ESPADAS: tr("mouth to the right"),
    Sign.SEVEN_OROS: tr("mouth to the left"),
    Sign.THREE: tr("bite the lower lip"),
    Sign.TWO: tr("blow a kiss"),
    Sign.FALSE_ACE: tr("open the mouth"),
    Sign.NOTHING: tr("close the eyes"),
}
_LOOKS = {
    None: tr("A face at rest"),
    Sign.ESPADA: tr("A face with its eyebrows raised"),
    Sign.BASTO: tr("A face that winks"),
    Sign.SEVEN_ESPADAS: tr("A face with its mouth to its own right, which is your left"),
    Sign.SEVEN_OROS: tr("A face with its mouth to its own left, which is your right"),
    Sign.THREE: tr("A face that bites its lower lip"),
    Sign.TWO: tr("A face that blows a kiss"),
    Sign.FALSE_ACE: tr("A face with its mouth open"),
    Sign.NOTHING: tr("A face with both eyes closed"),
}
_SHARED = {
    Sign.THREE: tr("a 3"),
    Sign.TWO: tr("a 2"),
    Sign.FALSE_ACE: tr("a false ace"),
    Sign.NOTHING: tr("nothing good"),
}


def gesture(sign: Sign) -> Message:
    """What to do, in lower case. Right and left are the signer's own."""
    return _GESTURES[sign]


def look(sign: Sign | None) -> Message:
    """The drawn face, for someone who cannot see it. It does not give the meaning away."""
    return _LOOKS[sign]


def meaning(sign: Sign) -> Message:
    """The cards that a seña stands for."""
    return _SHARED.get(sign) or tr("the {card}", card=sign.cards[0])


def explain_sign(sign: Sign) -> Message:
    text = tr("The seña for {meaning}: {gesture}.", meaning=meaning(sign), gesture=gesture(sign))
    sided = sign in (Sign.SEVEN_ESPADAS, Sign.SEVEN_OROS)
    return joined(text, tr("Right and left are the signer's own.") if sided else None)


def describe_signs(view: View, seat: int, signs: Signs, names: Names | None = None) -> Message:
    own, other = tr("You signal {held}."), tr("{who} signals {held}.")
    return about(view, seat, own, other, names=names).given(held=tuple(map(meaning, signs)))
