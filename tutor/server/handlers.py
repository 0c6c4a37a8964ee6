"""The app's routes."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, RequestHandler
from voila.handler import VoilaHandler

from tutor.course.lessons import LESSONS
from tutor.server import language, pages
from tutor.server.notebooks import PRACTICE, lessons_root, outline
from tutor.text.messages import Message, say, tr
from tutor.widgets.context import RULES_COOKIE, RULES_HEADER, decode_rules, encode_rules
from tutor.widgets.html import Node, el, to_html

# The widgets' front end needs inline and blob scripts. What matters is that no host is named.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "connect-src 'self' {sockets}; frame-ancestors 'self'"
)
_YEAR_S = 365 * 24 * 3600
_BROKEN = tr("Part of this page could not be prepared. Please reload it.")


class Page(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        # Older Safari does not count websockets as 'self'.
        return _POLICY.format(sockets=f"ws://{self.request.host} wss://{self.request.host}")

    @property
    def lang(self) -> str:
        return language.choose_language(
            self._asked_language(),
            self.get_cookie(language.COOKIE),
            self.request.headers.get("Accept-Language", ""),
        )

    def _asked_language(self) -> str:
        return self.request.query_arguments.get("lang", [b""])[-1].decode(errors="replace").lower()

    def begin_page(self, title: Message | None, main: Node) -> None:
        if self._asked_language() == self.lang:
            self.set_cookie(language.COOKIE, self.lang, max_age=_YEAR_S, samesite="Lax")
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")  # Back must not restore a dead kernel's page
        self.write(pages.open_page(self.lang, title, main))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.begin_page(None, pages.error(status_code))
        self.finish(pages.CLOSE)


class Home(Page):
    def get(self) -> None:
        self.begin_page(None, pages.home())
        self.finish(pages.CLOSE)


class NotFound(Page):
    async def prepare(self, *, _redirect_to_login: bool = True) -> None:
        raise HTTPError(404)


class NotebookPage(Page, VoilaHandler):  # type: ignore[misc]
    """Sends the prose at once; Voilà then runs the notebook and fills in the widgets."""

    async def run(self, path: Path, title: Message, main: Node) -> None:
        self.xsrf_token  # noqa: B018 - sets the cookie that lets a closing page stop its kernel
        rules = decode_rules(self.get_cookie(RULES_COOKIE) or "")
        self.request.headers[RULES_HEADER] = encode_rules(rules)
        self.begin_page(title, main)
        self.write(to_html(el("template", el("p.notice", _BROKEN), id="cell-failed"), self.lang))
        self.flush()
        try:
            async for html in self.get_generator(path.relative_to(lessons_root()).as_posix()):
                self.write(html)
        except Exception:
            self.log.exception("%s could not be run", path.name)
            self.write(to_html(el("p.notice", say(_BROKEN, self.lang), role="alert"), self.lang))
        self.finish(pages.CLOSE)


class Lesson(NotebookPage):
    async def get(self, slug: str) -> None:
        if slug not in LESSONS:
            raise HTTPError(404)
        chapter = LESSONS[slug]
        path = lessons_root() / self.lang / chapter.notebook
        await self.run(path, chapter.title, pages.lesson(chapter, outline(path)))


class Practice(NotebookPage):
    async def get(self) -> None:
        path = lessons_root() / self.lang / PRACTICE
        await self.run(path, pages.PRACTICE_TITLE, pages.practice(outline(path)))


class Asset(RequestHandler):
    def get(self, name: str) -> None:
        if name not in pages.assets():
            raise HTTPError(404)
        media_type, content = pages.assets()[name]
        self.set_header("Content-Type", media_type)
        self.set_header("Cache-Control", f"public, max-age={_YEAR_S}, immutable")
        self.finish(content)


class Health(RequestHandler):
    def get(self) -> None:
        self.finish({"status": "ok"})
