"""A learner without a browser: the page's own HTTP requests and websocket messages."""

import asyncio
import base64
import json
import re
import uuid
from html import unescape
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE_S = 120


class Visitor:
    """One browser's cookies."""

    def __init__(self, url, certificate=None):
        self.url, self.cookies, self.tls = url, {}, {"ca_certs": certificate and str(certificate)}

    @property
    def learner_id(self):
        signed = next(v for name, v in self.cookies.items() if re.fullmatch(r"truco_\w{8}", name))
        return base64.b64decode(signed.split("|")[4].partition(":")[2]).decode()

    def headers(self, **more):
        return {"Cookie": "; ".join(f"{k}={v}" for k, v in self.cookies.items()), **more}

    async def fetch(self, path, form=None, **headers):
        if isinstance(form, dict):
            form = urlencode({"_xsrf": self.cookies.get("_xsrf", ""), **form}, doseq=True)
        client = AsyncHTTPClient(force_instance=True)
        try:
            response = await client.fetch(
                self.url + path,
                method="GET" if form is None else "POST",
                body=form,
                headers=self.headers(**headers),
                follow_redirects=False,
                raise_error=False,
                request_timeout=PATIENCE_S,
                connect_timeout=PATIENCE_S,
                **self.tls,
            )
        finally:
            client.close()
        for line in response.headers.get_list("Set-Cookie"):
            self.cookies.update({k: v.coded_value for k, v in SimpleCookie(line).items()})
        response.text = response.body.decode(errors="replace")
        return response

    async def do(self, path, action, **fields):
        if "_xsrf" not in self.cookies:
            await self.fetch("/join")
        return await self.fetch(path, {"do": action, **fields})

    async def socket(self, kernel, subprotocols=None, **headers):
        url = f"ws{self.url[4:]}/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
        request = HTTPRequest(
            url,
            headers=self.headers(**headers),
            request_timeout=PATIENCE_S,
            connect_timeout=PATIENCE_S,
            **self.tls,
        )
        return await websocket_connect(request, subprotocols=subprotocols)

    async def open(self, path):
        """A live page, once its kernel has answered."""
        html = (await self.fetch(path)).text
        state = json.loads(re.search(r'id="tt-state"[^>]*>(.*?)</script>', html)[1])
        page = Page(self, html, state["kernel"], await self.socket(state["kernel"]))
        page.frames = {panel["comm"]: panel["frame"] for panel in state["panels"]}
        await page.send(next(iter(page.frames)), {"sync": True})
        return page


def message(kind, content, channel="shell", metadata=None):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
    parts = {"header": header, "parent_header": {}, "metadata": metadata or {}, "content": content}
    return {"channel": channel, **parts}


class Page:
    def __init__(self, visitor, html, kernel, socket):
        self.visitor, self.html, self.kernel, self.socket = visitor, html, kernel, socket
        self.frames, self.traffic = {}, []

    def post(self, *arguments, **options):
        return self.socket.write_message(json.dumps(message(*arguments, **options)))

    async def hear(self):
        text = await asyncio.wait_for(self.socket.read_message(), PATIENCE_S)
        if text is None:
            raise ConnectionError(self.socket.close_code)
        self.traffic.append(text)
        heard = json.loads(text)
        data = heard["content"].get("data", {})
        if data.get("method") == "update" and "frame" in data["state"]:
            self.frames[heard["content"]["comm_id"]] = data["state"]["frame"]
        return heard

    async def all_states(self):
        """What Voilà's own front end asks for as it starts."""
        comm = {"comm_id": uuid.uuid4().hex}
        opening = {**comm, "target_name": "jupyter.widget.control", "data": {}}
        await self.post("comm_open", opening, metadata={"version": "1.0.0"})
        await self.post("comm_msg", {**comm, "data": {"method": "request_states"}})
        while "states" not in (data := (await self.hear())["content"].get("data", {})):
            pass
        return {comm: model["state"] for comm, model in data["states"].items()}

    async def send(self, comm, content):
        content = {**content, "id": uuid.uuid4().hex}
        press = {"comm_id": comm, "data": {"method": "custom", "content": content}}
        await self.post("comm_msg", press, metadata={"quiet": True})
        while self.frames[comm]["heard"] != content["id"]:
            await self.hear()
        assert not self.frames[comm]["fault"]
        return self.frames[comm]

    def comm(self, activity):
        return next(
            c for c, frame in self.frames.items() if (frame["activity"] or "").startswith(activity)
        )

    def frame(self, activity="quiz"):
        return self.frames[self.comm(activity)]

    async def press(self, act, value="", activity="quiz"):
        content = {"act": act, "value": value, "step": self.frame(activity)["step"]}
        return await self.send(self.comm(activity), content)

    def offered(self, act, activity="quiz"):
        found = re.findall(
            rf'data-act="{act}"(?: data-value="([^"]*)")?', self.frame(activity)["html"]
        )
        return [unescape(value) for value in found]

    async def answer(self):
        """Go on to a question if need be, and answer it. Returns the frame that came back."""
        await self.reach_question()
        return await self.press("answer", self.offered("answer")[0] or "27")

    async def reach_question(self):
        while not self.offered("answer"):
            frame = await self.press("next" if self.offered("next") else "again")
            assert not frame["notice"]

    async def leave(self):
        self.socket.close()
        await self.visitor.fetch(f"/voila/api/shutdown/{self.kernel}", {})
