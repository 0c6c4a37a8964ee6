"""Who a visitor is: a guest, known by a signed cookie, who may also be signed in."""

import asyncio
from dataclasses import dataclass
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import HTTPError, RequestHandler

from tutor.classroom.accounts.service.sign_ins import OWN_DEVICE, find_account
from tutor.learners.account import Account
from tutor.learners.school import School, new_guest_id
from tutor.personal_data.service.guests import COOKIE_LIFE
from tutor.store.errors import StoreError

_DAYS = COOKIE_LIFE.days
_PRIVATE: dict[str, Any] = {"httponly": True, "samesite": "Lax"}
GUEST, KNOWN_TEACHER, _SIGN_IN, _PRESENT = "", "_teacher", "_in", "_present"


def _cookie_name(handler: RequestHandler, kind: str) -> str:
    # Cookies ignore the port, so two stores on one computer must not share a name.
    school: School = handler.settings["school"]
    return f"truco_{school.derive('cookie name')[:8]}{kind}"


def remember(handler: RequestHandler, value: str, kind: str = GUEST) -> None:
    handler.set_signed_cookie(_cookie_name(handler, kind), value, expires_days=_DAYS, **_PRIVATE)


def recall(handler: RequestHandler, kind: str = GUEST) -> str | None:
    name = _cookie_name(handler, kind)
    signed = handler.get_signed_cookie(name, max_age_days=_DAYS, min_version=2)
    return signed.decode() if signed else None


def _mark(handler: RequestHandler, account: Account) -> str:
    school: School = handler.settings["school"]
    return school.derive("present", account.id)[:16]


def keep_present(handler: RequestHandler, account: Account) -> None:
    """The cookie that `signed_in.js` reads, and cuts short when the last tab closes."""
    idle_s = int(account.idle.total_seconds()) if account.idle else 0
    value, life = f"{_mark(handler, account)}-{idle_s}", idle_s or int(OWN_DEVICE.total_seconds())
    handler.set_cookie(_cookie_name(handler, _PRESENT), value, max_age=life, samesite="Lax")


def drop_present(handler: RequestHandler) -> None:
    """Tells the browser's open pages that their sign-in has ended, so that they keep a draft."""
    if "-" in handler.get_cookie(_cookie_name(handler, _PRESENT), ""):
        handler.set_cookie(_cookie_name(handler, _PRESENT), "ended", samesite="Lax")


def _is_present(handler: RequestHandler, account: Account) -> bool:
    said = handler.get_cookie(_cookie_name(handler, _PRESENT), "")
    return account.idle is None or said.startswith(_mark(handler, account))


def for_script(handler: RequestHandler, account: Account | None) -> dict[str, str]:
    """What that script needs. An error page knows nobody, and yet must not count as closed."""
    name = _cookie_name(handler, _PRESENT)
    if account:
        return {"data_cookie": name, "data_who": _mark(handler, account)}
    return {"data_cookie": name} if "-" in handler.get_cookie(name, "") else {}


def keep_sign_in(handler: RequestHandler, token: str, account: Account) -> None:
    days = None if account.idle else OWN_DEVICE.days
    handler.set_cookie(_cookie_name(handler, _SIGN_IN), token, expires_days=days, **_PRIVATE)
    keep_present(handler, account)


def drop_sign_in(handler: RequestHandler) -> None:
    handler.clear_cookie(_cookie_name(handler, _SIGN_IN))
    handler.set_cookie(_cookie_name(handler, _PRESENT), "nobody", samesite="Lax")


@dataclass
class Visitor(User):
    """The `username` is their id as a guest."""

    account: Account | None = None


class Visitors(IdentityProvider):
    """Anyone without a good cookie is a new guest, who owns nothing yet."""

    async def get_user(self, handler: RequestHandler) -> Visitor:
        visitor = Visitor(recall(handler) or new_guest_id())
        if token := handler.get_cookie(_cookie_name(handler, _SIGN_IN)):
            school = handler.settings["school"]
            try:
                account = await asyncio.to_thread(find_account, school, token)
            except StoreError as error:  # a student must not be taken for a guest
                raise HTTPError(503, "%s", error) from None
            visitor.account = account if account and _is_present(handler, account) else None
        return visitor
