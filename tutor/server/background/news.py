"""Passing what the store announces on to the open pages that subscribe to it.

A page with widgets subscribes through its kernel's socket, and a plain page through `WatchSocket`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection

from tornado.ioloop import IOLoop

Subscriber = Callable[[str], None]  # is told which feed has news
# A feed rests this long for each subscriber, so a crowded lobby costs a bounded share of the CPU.
_REST_S = 0.03


class News:
    """This server's subscriptions, by feed."""

    def __init__(self) -> None:
        self._subscribers: defaultdict[str, set[Subscriber]] = defaultdict(set)
        self._resting: dict[str, bool] = {}  # whether there has been more news meanwhile

    def has_subscribers(self) -> bool:
        return bool(self._subscribers)

    def subscribe(self, feeds: Collection[str], subscriber: Subscriber) -> Callable[[], None]:
        """Returns what ends the subscription."""
        for feed in feeds:
            self._subscribers[feed].add(subscriber)

        def unsubscribe() -> None:
            for feed in feeds:
                self._subscribers[feed].discard(subscriber)
                if not self._subscribers[feed]:
                    del self._subscribers[feed]

        return unsubscribe

    def hear(self, feeds: set[str] | None) -> None:
        """None means that something may have been missed, so everyone looks again."""
        for feed in list(self._subscribers) if feeds is None else feeds:
            if feed in self._resting:
                self._resting[feed] = True
            elif subscribers := list(self._subscribers.get(feed, ())):
                self._resting[feed] = False
                IOLoop.current().call_later(_REST_S * len(subscribers), self._wake, feed)
                for subscriber in subscribers:
                    subscriber(feed)

    def _wake(self, feed: str) -> None:
        if self._resting.pop(feed):
            self.hear({feed})
