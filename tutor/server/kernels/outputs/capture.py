"""Decides in which area each output belongs, and takes it there in place of sending it."""

import re
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets

from tutor.server.kernels.outputs.areas import FAULT, Area, Areas
from tutor.server.kernels.outputs.drawing import WIDGET, Output

Message = Mapping[str, Any]  # of Jupyter's protocol, or a part of one
CAPTURED = ("display_data", "update_display_data", "execute_result", "clear_output", "error")
TRACEBACK = "Traceback (most recent call last)"
HTML_WIDGETS = (ipywidgets.HTML, ipywidgets.HTMLMath)
# A cell that ends in `plt.plot(...)` or `interact(...)` has a value that says nothing to a reader.
_ONLY_A_NAME = re.compile(
    r"(Text\(|<(function|seaborn|Figure size)|<.* at 0x\w+>$)"
    r"|(?!['\"])(?s:.*?)(<matplotlib\.|<Axes: | artists>)"
)


def widget_of(comm: str) -> object:
    return ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{comm}", None)


class Capture:
    """An output goes to the innermost `with output:`, else to the cell that caused it."""

    def __init__(self, areas: Areas, request: Callable[[], Message]) -> None:
        """`request` gives the message that the kernel is answering."""
        self._areas, self._request = areas, request
        self._entered = ContextVar[tuple[Area, ...]]("entered", default=())
        self._threads = WeakKeyDictionary[threading.Thread, Area]()
        self._cells: dict[str, int] = {}  # of each widget: the one that shows it, or else made it
        self.errors: dict[int, tuple[str, str]] = {}  # each cell's first, and its traceback
        self.lock = threading.RLock()

    def install(self) -> None:
        """A stock `Output` leaves its capturing to the browser, which must not see everything."""

        def enter(widget: ipywidgets.Output) -> None:
            area = self._areas.named.get(widget._model_id) or Area(-1, self._areas.tick)
            self._entered.set((*self._entered.get(), area))

        def leave(_widget: ipywidgets.Output, _kind: object, error: object, _tb: object) -> bool:
            if isinstance(error, BaseException):
                self.fail(error)
            self._entered.set(self._entered.get()[:-1])
            return True

        def start(thread: threading.Thread) -> None:
            self._threads[thread] = self._here()
            start_thread(thread)

        start_thread = threading.Thread.start
        threading.Thread.start = start  # type: ignore[method-assign, assignment]
        threading.excepthook = lambda failure: self.fail(failure.exc_value)
        ipywidgets.Output.__enter__, ipywidgets.Output.__exit__ = enter, leave
        ipywidgets.Output.outputs.tag(sync=False)
        ipywidgets.Widget.on_widget_constructed(self._watch)

    def _watch(self, widget: ipywidgets.Widget) -> None:
        def mirror(outputs: Sequence[Output]) -> None:
            widget._trait_values["outputs"] = tuple(outputs)  # unobserved, or it would come back

        def follow(_change: object) -> None:
            with self.lock:
                if widget.comm:
                    self._areas.named[widget.comm.comm_id] = area
                    area.replace([self._vetted(output, area) for output in widget.outputs])

        if isinstance(widget, ipywidgets.Output):
            area = Area(self._here().cell, self._areas.tick, mirror)
            widget.observe(follow, ["comm", "outputs"])
        elif isinstance(widget, HTML_WIDGETS):  # or a browser could have it name any file
            widget.set_state = lambda _state: None

    def _vetted(self, output: Output, area: Area) -> Output:
        """A handler of logs may put a traceback straight into an `Output`."""
        if TRACEBACK not in output.get("text", ""):
            return output
        self.note(area, None, output["text"])
        return FAULT

    def _here(self) -> Area:
        if entered := self._entered.get():
            return entered[-1]
        return self._threads.get(threading.current_thread()) or self.area_of(self._request())

    def area_of(self, request: Message) -> Area:
        if request.get("msg_type") == "execute_request":
            return self._areas.of_cell(request["metadata"].get("cell", -1))
        comm = request.get("content", {}).get("comm_id")
        return self._areas.of_cell(self._cells.get(comm, -1), later=True)

    def opened(self, comm: str) -> None:
        self._cells[comm] = self._here().cell

    def closed(self, comm: str) -> None:
        self._cells.pop(comm, None)
        self._areas.named.pop(comm, None)

    def _place(self, widget: object, cell: int) -> None:
        if isinstance(widget, ipywidgets.Widget) and widget.comm:
            self._cells[widget.model_id] = cell
            if area := self._areas.named.get(widget.model_id):
                area.cell = cell
            for child in getattr(widget, "children", ()):
                self._place(child, cell)

    def note(self, area: Area, error: BaseException | None, text: str = "") -> None:
        """Keeps the cause for the teacher, from the error or else from its printed traceback."""
        if area.cell not in self.errors:
            text = "".join(traceback.format_exception(error)) if error else text
            last_line = text.strip().rpartition("\n")[2]
            cause = f"{type(error).__name__}: {error}" if error else last_line
            self.errors[area.cell] = cause, text

    def fail(self, error: BaseException | None, text: str = "") -> None:
        """Shows a notice in its place."""
        with self.lock:
            self.note(area := self._here(), error, text)
            area.add(FAULT)

    def write(self, stream: str, text: str, by_traceback: bool) -> None:
        """Warnings and logs name files and quote code, so of stderr only progress bars show."""
        with self.lock:
            area = self._here()
            bar = text.startswith("\r") or (text == "\n" and area.last.get("name") == stream)
            if by_traceback or TRACEBACK in text:
                self.fail(sys.exception(), text)
            elif (stream == "stdout" or bar) and not (text == "\n" and area.last is FAULT):
                area.write(stream, text)

    def take(self, kind: str, content: Message) -> None:
        """A message of a kind in `CAPTURED`."""
        with self.lock:
            area, data = self._here(), content.get("data", {})
            output = {"output_type": "display_data", "data": data}
            output["metadata"] = content.get("metadata", {})
            display_id = content.get("transient", {}).get("display_id")
            if kind == "error":
                self.fail(sys.exception(), f"{content['ename']}: {content['evalue']}")
            elif kind == "clear_output":
                area.clear(content["wait"])
            elif display_id:  # showing it again updates the others too
                for other in list(self._areas.named.values()):
                    other.update(display_id, output)
            plain = data["text/plain"] if [*data] == ["text/plain"] and not display_id else ""
            if kind in ("display_data", "execute_result") and not _ONLY_A_NAME.match(plain):
                area.add(output, display_id)
            if WIDGET in data:
                self._place(widget_of(data[WIDGET]["model_id"]), area.cell)
