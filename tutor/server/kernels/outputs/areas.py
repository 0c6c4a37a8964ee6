"""The outputs of each cell and `Output` widget, and which of them a page has yet to see."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from tutor.server.kernels.outputs.drawing import Output
from tutor.server.kernels.outputs.printed import shortened

FAULT: Output = {"output_type": "error", "ename": "", "evalue": "", "traceback": []}


@dataclass(eq=False)
class Shown:
    """An output, and the version at which it last changed, by which the page knows it."""

    output: Output
    key: int
    display_id: str | None = None


@dataclass(eq=False)
class Area:
    """Where outputs gather, under Jupyter's rules for adding and clearing them."""

    cell: int  # which is blamed for its errors
    tick: Callable[[], int]  # gives the next version
    mirror: Callable[[Sequence[Output]], None] | None = None  # told of what it holds
    shown: list[Shown] = field(default_factory=list)
    version: int = 0
    _clearing: bool = False

    def _hold(self, shown: list[Shown]) -> None:
        self.shown, self.version, self._clearing = shown, self.tick(), False
        if self.mirror:
            self.mirror([each.output for each in shown])

    @property
    def last(self) -> Output:
        return self.shown[-1].output if self.shown and not self._clearing else {}

    def add(self, output: Output, display_id: str | None = None) -> None:
        if output is not FAULT or self.last is not FAULT:
            kept = [] if self._clearing else self.shown
            self._hold([*kept, Shown(output, self.tick(), display_id)])

    def write(self, stream: str, text: str) -> None:
        if (last := self.last).get("name") == stream:
            last["text"] = shortened(last["text"] + text)
            self.version = self.shown[-1].key = self.tick()
        else:
            self.add({"output_type": "stream", "name": stream, "text": shortened(text)})

    def clear(self, wait: bool) -> None:
        if wait:
            self._clearing = True
        else:
            self._hold([])

    def clear_faults(self) -> None:
        if any(each.output is FAULT for each in self.shown):
            self._hold([each for each in self.shown if each.output is not FAULT])

    def update(self, display_id: str, output: Output) -> None:
        if any(each.display_id == display_id for each in self.shown):
            self._hold(
                [
                    Shown(output, self.tick(), display_id) if old.display_id == display_id else old
                    for old in self.shown
                ]
            )

    def replace(self, outputs: Iterable[Output]) -> None:
        """The notebook has set an `Output`'s outputs itself. What it kept is not sent again."""
        known = {id(each.output): each for each in self.shown}
        shown: list[Shown] = []
        for output in outputs:
            if shown and output.get("name") == "stdout" == shown[-1].output.get("name"):
                output = {**output, "text": shortened(shown.pop().output["text"] + output["text"])}
            if output.get("name") != "stderr" or id(output) in known:
                kept = id(output) in known
                shown.append(known.pop(id(output)) if kept else Shown(output, self.tick()))
        self._hold(shown)


class Areas:
    """Every area of a page, by name."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.named: dict[str, Area] = {}
        self.version, self._on_change = 0, on_change

    def tick(self) -> int:
        self.version += 1
        self._on_change()
        return self.version

    def of_cell(self, cell: int, later: bool = False) -> Area:
        """What its widgets' callbacks show `later` is apart, so that clearing it spares them."""
        name = f"later-{cell}" if later else f"cell-{cell}"
        return self.named.get(name) or self.named.setdefault(name, Area(cell, self.tick))

    def changes(
        self, since: int, draw: Callable[[Area, Output], dict[str, object]]
    ) -> dict[str, object]:
        """Each area that has changed, with only the key of an output that has not."""
        areas = {
            name: [
                {"key": each.key, **(draw(area, each.output) if each.key > since else {})}
                for each in area.shown
            ]
            for name, area in list(self.named.items())
            if area.version > since
        }
        return {"since": since, "version": self.version, "areas": areas}
