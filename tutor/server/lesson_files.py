"""Serves the pictures, sound, video and PDFs that a teacher's notebooks show."""

import asyncio
from pathlib import Path

from tornado.web import HTTPError, StaticFileHandler

from tutor.course.service.links import file_digest
from tutor.server.services import Services


class LessonFile(StaticFileHandler):
    """Its address holds its digest, so it cannot be guessed, and browsers may keep it for good."""

    def initialize(self) -> None:  # type: ignore[override]
        services: Services = self.settings["services"]
        if services.settings.lessons is None:
            raise HTTPError(404)
        super().initialize(str(services.settings.lessons.resolve()))

    async def get(self, path: str, include_body: bool = True) -> None:
        digest, _, name = path.partition("/")
        if digest != await asyncio.to_thread(file_digest, Path(self.root), name):
            raise HTTPError(404)
        await super().get(name, include_body)

    def compute_etag(self) -> None:
        """Tornado's would read the whole file."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.set_header("X-Content-Type-Options", "nosniff")
        if "svg" in self.get_content_type():  # opened by itself, it could run a script
            self.set_header("Content-Security-Policy", "sandbox")
