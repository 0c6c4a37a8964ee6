"""Passing what the store announces on to the pages that follow it."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketHandler

from tutor.learners.feeds import Heard, Listener
from tutor.learners.school import School

Follower = Callable[[str], None]
# A topic rests this long for each follower, so a crowded lobby costs a bounded share of the CPU.
_REST_S = 0.03
_WATCH = "watch"


class News:
    def __init__(self) -> None:
        self._followers: defaultdict[str, set[Follower]] = defaultdict(set)
        self._resting: dict[str, bool] = {}  # whether there has been more news meanwhile

    def listen(self, school: School, also: Heard, loop: IOLoop) -> Listener:
        """`also` hears of everything, in the listener's thread."""

        def heard(topics: set[str] | None) -> None:
            also(topics)
            loop.add_callback(self._hear, topics)

        return Listener(school.database, heard, lambda: bool(self._followers))

    def follow(self, topics: Iterable[str], follower: Follower) -> None:
        for topic in topics:
            self._followers[topic].add(follower)

    def unfollow(self, topics: Iterable[str], follower: Follower) -> None:
        for topic in topics:
            self._followers[topic].discard(follower)
            if not self._followers[topic]:
                del self._followers[topic]

    def _hear(self, topics: set[str] | None) -> None:
        for topic in list(self._followers) if topics is None else topics:
            if topic in self._resting:
                self._resting[topic] = True
            elif followers := list(self._followers.get(topic, ())):
                self._resting[topic] = False
                IOLoop.current().call_later(_REST_S * len(followers), self._wake, topic)
                for follower in followers:
                    follower(topic)

    def _wake(self, topic: str) -> None:
        if self._resting.pop(topic):
            self._hear({topic})


def watch_path(page: RequestHandler, topics: Iterable[str]) -> str:
    """Only a page that may know of these topics is given it."""
    return f"/watch/{page.create_signed_value(_WATCH, ' '.join(topics)).hex()}"


class Watch(WebSocketHandler):
    """Tells a plain page when to fetch itself again, and nothing else."""

    def prepare(self) -> None:
        signed = bytes.fromhex(self.path_args[0]).decode(errors="replace")
        topics = self.get_signed_cookie(_WATCH, signed, min_version=2)
        if not topics:
            raise HTTPError(404)
        self._topics = topics.decode().split()

    def open(self, *_path: str, **_named: str) -> None:
        self.settings["news"].follow(self._topics, self._tell)

    def on_close(self) -> None:
        self.settings["news"].unfollow(self._topics, self._tell)

    def on_message(self, message: str | bytes) -> None:
        pass

    def _tell(self, _topic: str) -> None:
        if self.ws_connection and not self.ws_connection.is_closing():
            self.write_message("changed")
