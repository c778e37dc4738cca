"""A Matplotlib backend that never blocks and sends each figure as a PNG, whichever the code asks for."""

import base64
import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import matplotlib
import numpy as np
import wrapt
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from grader.worker.channel import Channel
from grader.worker.protocol import MAX_FIGURES

DPI = 72
SIDE = 1400
"""The longest side of a picture, in pixels."""
PER_CELL = 20


class Album:
    """A cell that draws without end shows its first figures and its last."""

    def __init__(self) -> None:
        self._channel: Channel | None = None
        self._total = self._in_cell = 0
        self._last: Figure | None = None
        self.saved: WeakSet[Figure] = WeakSet()

    def attach(self, channel: Channel) -> None:
        self._channel = channel
        self._total = self._in_cell = 0

    def show(self) -> None:
        """Send and close every open figure."""
        managers = sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num)
        self.saved.clear()
        Gcf.destroy_all()
        for manager in managers:
            self.add(manager.canvas.figure)

    def end_cell(self, *, keep_open: bool) -> None:
        if not keep_open:
            self.show()
        last, self._last, self._in_cell = self._last, None, 0
        if last is not None:
            self.add(last)
            self._in_cell = 0

    def add(self, figure: Figure) -> None:
        if self._total >= MAX_FIGURES or not (figure.axes or figure.images or figure.texts):
            return
        if self._in_cell >= PER_CELL:
            self._last = figure
            return
        self._in_cell += 1
        # As in a notebook, a figure that cannot be drawn does not stop the training after it.
        with suppress(Exception):
            self.add_picture(render(figure))

    def add_picture(self, picture: Image.Image) -> None:
        if self._total >= MAX_FIGURES:
            return
        self._total += 1
        picture.thumbnail((SIDE, SIDE))
        file = io.BytesIO()
        picture.convert("RGBA" if picture.has_transparency_data else "RGB").save(
            file, "png", compress_level=3
        )
        if self._channel is not None:
            self._channel.output("png", base64.b64encode(file.getvalue()).decode())


album = Album()


def render(figure: Figure) -> Image.Image:
    own_dpi, own_canvas = figure.dpi, figure.canvas
    dpi = min(DPI, SIDE / max(figure.get_size_inches()))
    try:
        canvas: Any = FigureCanvasAgg(figure)
        figure.dpi = dpi
        canvas.draw()
        pixels = np.asarray(canvas.buffer_rgba())
        # Fitting the frame draws everything twice, so it is done only where something is cut off.
        if all((edge == pixels[0, 0]).all() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])):
            return Image.fromarray(pixels).convert("RGB")
        file = io.BytesIO()
        box = figure.get_tightbbox().padded(0.1)
        dpi = min(dpi, SIDE / max(box.size))
        canvas.print_figure(file, format="png", dpi=dpi, bbox_inches=box, pil_kwargs={"compress_level": 0})
        return Image.open(file).convert("RGB")
    finally:
        figure.dpi = own_dpi
        figure.set_canvas(own_canvas)


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        album.show()

    def show(self) -> None:
        """`figure.show()` leaves the figure open, and it is sent when it is closed or the cell ends."""
        album.saved.add(self.canvas.figure)

    def destroy(self) -> None:
        if self.canvas.figure in album.saved:
            album.saved.discard(self.canvas.figure)
            album.add(self.canvas.figure)
        super().destroy()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        pass

    def start_event_loop(self, timeout: float = 0) -> None:
        pass

    def print_figure(self, *args: Any, **kwargs: Any) -> Any:
        album.saved.add(self.figure)
        return super().print_figure(*args, **kwargs)


def install() -> None:
    from matplotlib import pyplot

    pyplot.switch_backend(f"module://{__name__}")
    matplotlib.rcParams["figure.max_open_warning"] = 0

    def nothing(wrapped: Callable[..., Any], instance: object, args: Any, kwargs: Any) -> None:
        pass

    for module, name in ((matplotlib, "use"), (pyplot, "switch_backend"), (pyplot, "pause")):
        wrapt.wrap_function_wrapper(module, name, nothing)
