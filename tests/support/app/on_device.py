"""Using the static site in Chromium, and looking at what it keeps on the device."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing, contextmanager

from tests.support.app.browsing import awake, press, settle

HAND_OVER = "[data-act=deal], [data-act=new_match]"
ANSWERED = ".tt-dots :is(.tt-right, .tt-wrong)"
SAVED = "navigator.serviceWorker.controller?.state == 'activated'"
# It resolves to whether the device then has the whole of the build that is served.
LOOK_FOR_BUILD = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const arriving = registration.installing;
    while (registration.installing || registration.waiting) {
        await new Promise((done) => setTimeout(done, 20));
    }
    return arriving?.state !== "redundant";
}"""
_STORE = """async () => {
    const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
    const [{ name }] = await indexedDB.databases();
    const database = await result(indexedDB.open(name));
    const reading = database.transaction(["head", "blocks"]);
    const [[head], blocks] = await Promise.all(
        ["head", "blocks"].map((part) => result(reading.objectStore(part).getAll())),
    );
    database.close();
    const reader = new FileReader();
    reader.readAsDataURL(new Blob(blocks.map(({ bytes }) => bytes)).slice(0, head.size));
    return new Promise((done) => (reader.onload = () => done(reader.result.split(",")[1])));
}"""
_HOLD = """async (mode) => {
    const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name);
    await new Promise((done) => (opening.onsuccess = done));
    const head = opening.result.transaction(["head", "blocks"], mode).objectStore("head");
    window.holding = true;
    const hold = () => (head.count().onsuccess = () => window.holding && hold());
    hold();
}"""


def live(page):
    """Waits until the widgets of the page on show answer."""
    page.locator("html[data-line=up]").wait_for(state="attached")
    awake(page)
    return page


def saved_for_offline(page):
    page.wait_for_function(SAVED)
    return page


def follow(page, url):
    """As a link to it would, from any page."""
    left = page.query_selector("main")
    page.evaluate(
        """href => {
            const link = document.body.appendChild(document.createElement("a"));
            Object.assign(link, { href }).click();
            link.remove();
        }""",
        url,
    )
    page.wait_for_function("main => !main.isConnected", arg=left)


def answer(quiz, reply=None):
    """With no `reply`, whatever comes first."""
    if quiz.locator("input").count():
        quiz.locator("input").fill(reply or "2")
        press(quiz.locator("[type=submit]"))
    else:
        press(quiz.locator("[data-act=answer]" + (f"[data-value='{reply}']" if reply else "")))


def hinted_move(page):
    settle(page)
    if page.locator("[data-value=son_buenas]").count():
        return press(page.locator("[data-value=son_buenas]"))
    for _ in range(2):
        press(page.locator("[data-act=hint]"))
    return press(page.locator(".tt-hinted"))


def finish_hand(page):
    while not page.locator(HAND_OVER).count():
        hinted_move(page)


@contextmanager
def store_held(page, mode):
    """As a slow disk would: "readonly" holds up the commits, and "readwrite" the reads too."""
    page.evaluate(_HOLD, mode)
    yield
    page.evaluate("window.holding = false")


def stored(page, query):
    """Rows of the SQLite file that IndexedDB holds, which must be sound."""
    with closing(sqlite3.connect(":memory:")) as store:
        store.deserialize(b64decode(page.evaluate(_STORE)))
        assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return store.execute(query).fetchall()


def stored_events(page, activity):
    """The kind and the data of each event of the activities whose names begin so."""
    query = f"SELECT kind, data FROM events WHERE activity LIKE '{activity}%' ORDER BY position"
    return [(kind, json.loads(data)) for kind, data in stored(page, query)]
