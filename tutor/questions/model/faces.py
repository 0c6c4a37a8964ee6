"""The drawn face as a picture, for questions and for the felt."""

from tutor.art.face import face_svg
from tutor.engine.signs import Sign
from tutor.questions.model.question import Picture
from tutor.text.messages import Message
from tutor.text.signs import look


def face_picture(sign: Sign | None, width: int = 120, label: Message | None = None) -> Picture:
    return Picture(face_svg(sign), look(sign), width, label)
