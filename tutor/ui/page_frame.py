"""The frame around every page, and the small pages that need nothing else."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from tutor.art.deck import card_svg, sprite, suit_svg
from tutor.engine.cards import Cards, Suit, parse_cards
from tutor.learners.account import Account
from tutor.learners.learner import Learner
from tutor.text.messages import LANGUAGES, Message, joined, tr
from tutor.ui.assets import PANEL_SCRIPTS, asset_url, script, stylesheet
from tutor.ui.html import Markup, Node, el, to_html
from tutor.ui.live import reload_unless
from tutor.ui.pieces import fitted_name
from tutor.ui.request import MOST_BYTES

NAME = "Truco Tutor"
CLOSE = "</body></html>"
_WIDGET_SCRIPTS = ("notebook_page.js", "kernel_socket.js", "trail.js", *PANEL_SCRIPTS)
_HOME = tr("All lessons")
TOO_LONG = tr(
    "A form holds at most {n} kB, so nothing was saved. Shorten its longest text and try again.",
    n=MOST_BYTES // 1024,
)
ZONE_COOKIE = "truco_zone"  # in which a browser names its time zone
# Inline, so that it has run before the page asks for anything else. It is set every time, since
# Safari keeps a script's cookie for only a week.
_TELL_ZONE = (
    "{const page=document.documentElement.dataset,"
    f"zone='{ZONE_COOKIE}='+Intl.DateTimeFormat().resolvedOptions().timeZone,"
    "told=()=>document.cookie.split('; ').includes(zone),before=told();"
    "document.cookie=`${zone};path=${page.root.slice(0,-1)||'/'};max-age=31536000;samesite=lax`"
    "+(location.protocol=='https:'?';secure':'');"
    "if(!before&&told())page.newZone=1}"
)
_RELOAD = (
    "if(document.documentElement.dataset.newZone&&new Date().getTimezoneOffset()!={behind})"
    "location.reload()"
)


def full_title(title: Message | None) -> Message:
    return joined(title, NAME, by=" · ")


def head(title: Message | None, scripts: bool, *more: object) -> Node:
    """With `scripts`, those that draw widgets are fetched while the page arrives."""
    return el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", full_title(title)),
        el("link", rel="icon", href=asset_url("icon.svg")),
        *more,
        stylesheet("app.css"),
        scripts and [el("link", rel="modulepreload", href=asset_url(n)) for n in _WIDGET_SCRIPTS],
    )


def header(lang: str, alone: bool = False) -> Node:
    """The bar of links. Someone who is `alone` has no tables."""
    other_languages = [
        el("a", name, href=f"?lang={code}", lang=code, hreflang=code)
        for code, name in LANGUAGES.items()
        if code != lang
    ]
    places = [
        el("a", tr("Play"), href="/practice"),
        el("a.if-wide", tr("Hand of the day"), href="/hand-of-the-day"),
        el("a.if-wide", tr("Puzzles"), href="/puzzles"),
        el("a.if-wide", tr("Rush"), href="/rush"),
        None if alone else el("a", tr("Tables"), href="/tables"),
    ]
    return el(
        "header.top",
        el("a.brand", Markup(suit_svg(Suit.OROS)), NAME, href="/"),
        el("nav", places, other_languages, aria_label=tr("Site")),
    )


def open_page(lang: str, title: Message | None, parts: Sequence[object], scripts: bool) -> str:
    """A whole page but for its closing tags, so that widgets can follow once they are ready."""
    top = head(title, scripts, el("script", Markup(_TELL_ZONE), id="tell-zone"))
    body = "".join(to_html(part, lang) for part in (Markup(sprite()), header(lang), *parts))
    root = f'<html lang="{lang}" class="tt-app" data-root="/">'
    return f"<!DOCTYPE html>{root}{to_html(top, lang)}<body>{body}"


def device_notes() -> Node:
    """Where the static site says whether it works offline, and whether its progress is kept."""
    return el("", data_device=True)


def in_own_zone(learner: Learner) -> Node:
    """Goes first in a page that depends on the date, which reloads if drawn for the wrong zone.

    That happens at most once: on a browser's first page, or on its first after a journey.
    """
    offset = learner.clock().astimezone(learner.zone).utcoffset() or timedelta()
    return el(
        "script", Markup(_RELOAD.format(behind=-offset // timedelta(minutes=1))), id="own-zone"
    )


def account_bar(account: Account, form_token: str) -> Node:
    """Who is signed in, and the way out. It is on every page, as the computer may be shared."""
    who = el("a", fitted_name(account.name), href="/" if account.is_student else "/teacher")
    leave = el("button.button", tr("Sign out"))
    token = el("input", type="hidden", name="_xsrf", value=form_token)
    form = el("form", token, who, leave, method="post", action="/sign-out")
    return el("aside.account", form, aria_label=tr("Signed in"))


def cover(told: Mapping[str, str]) -> Node:
    """Shown in place of a page that holds a draft, once its sign-in has ended."""
    kept = tr("What you typed is still in this tab. Sign in again, then come back to it.")
    return el(
        "aside.cover.message",
        el("h1", tr("Your sign-in has ended")),
        el("p", kept),
        el("p", el("a.cta", tr("Sign in, in a new tab"), href="/teacher", target="_blank")),
        # Not deferred: the page may be a long time waiting for its kernel.
        el("script", type="module", src=asset_url("signed_in.js"), **{"async": True}),
        **told,
    )


def with_forms(main: object) -> Node:
    """The styles and the script of the classroom's pages, which a guest never loads."""
    styles = stylesheet("classroom.css")
    offline = tr("The server did not answer. Nothing is lost: try again in a moment.")
    words = {"data_offline": offline, "data_too_long": TOO_LONG}
    return el("", styles, main, script("forms.js"), data_most_bytes=MOST_BYTES, **words)


def fan(cards: Cards) -> Node:
    """A few cards held as a hand, for decoration."""
    return el("span.fan", [el("span.card", Markup(card_svg(c))) for c in cards], aria_hidden=True)


def message_page(
    title: Message, *body: Message, onward: Message = _HOME, href: str = "/", below: object = None
) -> Node:
    """A page that only says something, and leads on."""
    words = [el("h1", title), *(el("p", text) for text in body)]
    way_on = el("p", el("a.cta", onward, href=href))
    return el("main.message", fan(parse_cards("4e 4b 4c")), words, way_on, below)


def error(status: int) -> Node:
    """The page for an HTTP error."""
    if status == 503:
        advice = tr("Nothing that was saved is lost. Please try again in a moment.")
        return message_page(tr("The saved work cannot be reached"), advice)
    if status == 413:
        return message_page(tr("That is too much to send"), TOO_LONG)
    title = tr("There is no such page") if status == 404 else tr("Something went wrong")
    return message_page(title)


def why_waiting(own_tabs: bool) -> Message:
    """Why there is no kernel just now."""
    if own_tabs:
        return tr("You have the tutor open in several tabs. Close one, and this one will start.")
    return tr("Every seat is taken just now. You will be let in as soon as one is free.")


def waiting(own_tabs: bool) -> Node:
    """The page shown until a kernel is free."""
    patience = tr("This page tries again by itself, and your progress is safe.")
    page = message_page(tr("Waiting for a seat"), why_waiting(own_tabs), patience)
    # A Refresh header would not do: it fetches nothing when the URL has a fragment.
    return el("", page, reload_unless("waiting", "/healthz", every_s=3))
