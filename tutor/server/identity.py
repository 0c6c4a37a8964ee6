"""Who a visitor is: a guest, known by a signed cookie."""

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler

from tutor.school.school import School, new_guest_id

_DAYS = 400  # the longest that browsers allow; each visit starts it again


def _cookie_name(handler: RequestHandler) -> str:
    # Cookies ignore the port, so two stores on one computer must not share a name.
    school: School = handler.settings["school"]
    return f"truco_{school.derive('cookie name')[:8]}"


def remember(handler: RequestHandler, learner_id: str) -> None:
    handler.set_signed_cookie(
        _cookie_name(handler), learner_id, expires_days=_DAYS, httponly=True, samesite="Lax"
    )


def recall(handler: RequestHandler) -> str | None:
    signed = handler.get_signed_cookie(_cookie_name(handler), max_age_days=_DAYS, min_version=2)
    return signed.decode() if signed else None


class Guests(IdentityProvider):
    """Anyone without a good cookie is a new guest, who owns nothing yet."""

    def get_user(self, handler: RequestHandler) -> User:
        return User(recall(handler) or new_guest_id())
